"""Animals, hats and card backs: one for each week of practice, and some for medals.

Only the child sees them. The avatar, by which classmates and namesakes are told apart, stays as it
is, so nothing at a table shows who has earned what.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.path.awards import Shelf
from games.path.models import Favourite
from games.spec.wording import Words


class PresentKind(StrEnum):
    ANIMAL = "animal"
    HAT = "hat"
    BACK = "back"


@dataclass(frozen=True, eq=False)  # each exists once, in the lists below
class Present:
    kind: PresentKind
    picture: str  # in static/path/; empty for no hat, and for the usual back
    label: Words
    is_recoloured: bool = False

    @property
    def name(self) -> str:
        return (self.picture or f"no-{self.kind}") + "-recoloured" * self.is_recoloured

    @property
    def award_name(self) -> str:
        return f"present/{self.name}"

    @property
    def file(self) -> str:
        return f"path/{self.picture}.svg"


FROM_THE_START = (
    Present(PresentKind.ANIMAL, "hedgehog", _("Hedgehog")),
    Present(PresentKind.HAT, "", _("No hat")),
    Present(PresentKind.BACK, "", _("Stripes")),
)
_ANIMALS = (
    Present(PresentKind.ANIMAL, "duckling", _("Duckling")),
    Present(PresentKind.ANIMAL, "turtle", _("Turtle")),
    Present(PresentKind.ANIMAL, "monkey", _("Monkey")),
    Present(PresentKind.ANIMAL, "piglet", _("Piglet")),
    Present(PresentKind.ANIMAL, "elephant", _("Elephant")),
    Present(PresentKind.ANIMAL, "bee", _("Bee")),
    Present(PresentKind.ANIMAL, "raccoon", _("Raccoon")),
    Present(PresentKind.ANIMAL, "seal", _("Seal")),
    Present(PresentKind.ANIMAL, "giraffe", _("Giraffe")),
    Present(PresentKind.ANIMAL, "sheep", _("Sheep")),
    Present(PresentKind.ANIMAL, "axolotl", _("Axolotl")),
)
_HATS = (
    Present(PresentKind.HAT, "party-hat", _("Party hat")),
    Present(PresentKind.HAT, "pirate-hat", _("Pirate hat")),
    Present(PresentKind.HAT, "bow", _("Bow")),
    Present(PresentKind.HAT, "cap", _("Cap")),
    Present(PresentKind.HAT, "woolly-hat", _("Woolly hat")),
    Present(PresentKind.HAT, "flowers", _("Flowers")),
    Present(PresentKind.HAT, "top-hat", _("Top hat")),
    Present(PresentKind.HAT, "wizard-hat", _("Wizard’s hat")),
)
_BACKS = (
    Present(PresentKind.BACK, "back-waves", _("Waves")),
    Present(PresentKind.BACK, "back-paws", _("Paws")),
    Present(PresentKind.BACK, "back-hearts", _("Little hearts")),
    Present(PresentKind.BACK, "back-footballs", _("Footballs")),
    Present(PresentKind.BACK, "back-snow", _("Snow")),
    Present(PresentKind.BACK, "back-fish", _("Fish")),
    Present(PresentKind.BACK, "back-daisies", _("Daisies")),
    Present(PresentKind.BACK, "back-ladybird", _("Ladybird")),
    Present(PresentKind.BACK, "back-leaves", _("Leaves")),
)
# A school year of them, with the animals again in other colours.
WEEKLY = (
    *_ANIMALS,
    *_HATS,
    *_BACKS,
    *(replace(animal, is_recoloured=True) for animal in (FROM_THE_START[0], *_ANIMALS)),
)
FOR_MEDALS = {  # by the number of medals, of which a gold stop has three
    1: Present(PresentKind.BACK, "back-stars", _("Starry night")),
    4: Present(PresentKind.BACK, "back-rainbow", _("Rainbow")),
    7: Present(PresentKind.ANIMAL, "unicorn", _("Unicorn")),
    10: Present(PresentKind.BACK, "back-rockets", _("Rockets")),
    13: Present(PresentKind.BACK, "back-lightning", _("Lightning")),
    16: Present(PresentKind.ANIMAL, "dragon", _("Dragon")),
    20: Present(PresentKind.BACK, "back-jewels", _("Jewels")),
    24: Present(PresentKind.HAT, "crown", _("Crown")),
    27: Present(PresentKind.BACK, "back-gold", _("Gold")),
}
BY_AWARD = {present.award_name: present for present in (*WEEKLY, *FOR_MEDALS.values())}


class Outfit(NamedTuple):
    animal: Present
    hat: Present
    back: Present


class Item(NamedTuple):
    present: Present
    is_owned: bool
    medals_needed: int | None = None


def owned(shelf: Shelf) -> list[Present]:
    """Oldest first."""
    return [*FROM_THE_START, *(BY_AWARD[name] for name in shelf.awards if name in BY_AWARD)]


def cupboard(shelf: Shelf, kind: PresentKind) -> list[Item]:
    """The child's own, and then the outlines of those to come. New colours stay a surprise."""
    own = owned(shelf)
    to_come = [
        *(Item(present, False) for present in WEEKLY if not present.is_recoloured),
        *(Item(present, False, medals) for medals, present in FOR_MEDALS.items()),
    ]
    items = [*(Item(each, True) for each in own), *(i for i in to_come if i.present not in own)]
    return [item for item in items if item.present.kind is kind]


def hand_out_for_medals(shelf: Shelf) -> None:
    medals = len(list(shelf.medals()))
    shelf.add(present.award_name for needed, present in FOR_MEDALS.items() if medals >= needed)


def outfit_of(shelf: Shelf) -> Outfit:
    own = owned(shelf)
    chosen = {favourite.name for favourite in shelf.pupil.favourites.all()}  # may be prefetched
    favourites = [present for present in own if present.name in chosen]
    used = {present.kind: present for present in (*own, *favourites)}  # the last of a kind wins
    return Outfit(used[PresentKind.ANIMAL], used[PresentKind.HAT], used[PresentKind.BACK])


def choose(shelf: Shelf, name: str) -> None:
    """Ignores a present that the child does not have."""
    for present in owned(shelf):
        if present.name == name:
            Favourite.objects.update_or_create({"name": name}, pupil=shelf.pupil, kind=present.kind)
