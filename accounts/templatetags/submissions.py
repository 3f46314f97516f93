import secrets

from django import template
from django.utils.html import format_html

from accounts.access.submissions import FIELD

register = template.Library()


@register.simple_tag
def submission_id() -> str:
    """Goes in a form that makes a secret, so that sending it twice makes only one."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(16))
