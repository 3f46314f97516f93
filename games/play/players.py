from dataclasses import dataclass
from datetime import datetime
from typing import Self

from games.play.models import Place, aids_of
from games.rules.fields import Json


@dataclass(slots=True)
class Player:
    """A pupil in their place, with what the table needs to know of them."""

    id: str  # the pupil's
    given: str
    family: str
    namesake_number: int
    avatar: str
    aids: list[str]
    place_id: int
    seat: int
    member: int
    seen_at: datetime
    has_left: bool = False  # no longer in the class whose lesson this is
    on_device: bool = False  # signed in on the device for which the table was read
    pinned: Json | None = None  # what they knew as they sat down, in a game that adapts

    @classmethod
    def of(cls, place: Place) -> Self:
        pupil = place.pupil
        assert pupil is not None
        name = (pupil.given, pupil.family, pupil.namesake_number)
        where = (place.id, place.seat, place.member)
        return cls(pupil.id, *name, pupil.avatar, aids_of(pupil), *where, place.seen_at)
