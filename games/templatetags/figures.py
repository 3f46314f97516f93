"""Numbers as teachers read them."""

from django import template

from games.progress import wording

register = template.Library()
register.filter(wording.percent)
register.filter(wording.seconds)
register.filter(wording.times)


@register.filter
def share_of(value: float | None, whole: float) -> str:
    """A length for SVG, which takes a decimal point in every language."""
    return f"{min((value or 0) / whole, 1):.1%}"
