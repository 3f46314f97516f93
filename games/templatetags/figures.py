"""Numbers as teachers read them."""

from django import template

from games.progress import wording

register = template.Library()
register.filter(wording.percent)
register.filter(wording.seconds)
