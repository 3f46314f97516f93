"""Icons, avatars and QR codes. Available in every template."""

from functools import cache

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
@cache
def avatar(name: str, size: str = "") -> SafeString:
    return format_html(
        '<img class="avatar {}" src="{}" alt="">', size, static(f"avatars/{name}.svg")
    )


@register.simple_tag
def qr_code(text: str) -> SafeString:
    drawing = segno.make_qr(text, error="m").svg_inline(omitsize=True, border=2, svgclass="qr")
    return mark_safe(drawing.replace("<svg ", '<svg aria-hidden="true" ', 1))
