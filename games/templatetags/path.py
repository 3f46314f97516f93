from django import template

from accounts.models import Pupil
from games.path import presents
from games.path.awards import Shelf
from games.spec.path import Rung

register = template.Library()


@register.filter
def rivals(rung: Rung) -> list[str]:
    """The avatars of its robots."""
    return [f"bot-{rung.robots}"] * (rung.seats - 1)


@register.simple_tag
def card_back(pupils: tuple[Pupil, ...]) -> str:
    """A class for css/backs.css. A shared tablet shows nobody's: a back can tell of medals."""
    return presents.outfit_of(Shelf(pupils[0])).back.picture if len(pupils) == 1 else ""
