from dataclasses import dataclass
from datetime import datetime
from typing import Self

from games.play.models import Place, aids_of


@dataclass(slots=True)
class Player:
    """A pupil in their place, with what the table needs to know of them."""

    id: str  # the pupil's
    given: str
    family: str
    avatar: str
    aids: list[str]
    place_id: int
    seat: int
    member: int
    seen_at: datetime
    on_device: bool = False  # signed in on the device for which the table was read

    @classmethod
    def of(cls, place: Place) -> Self:
        pupil = place.pupil
        assert pupil is not None
        person = (pupil.id, pupil.given, pupil.family, pupil.avatar, aids_of(pupil))
        return cls(*person, place.id, place.seat, place.member, place.seen_at)
