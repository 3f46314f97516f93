"""A record in a few lines, for a teacher who is about to merge or erase it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import Count, Max

from accounts.models import Enrolment, Merge, Pupil
from games.column_study.models import Part
from games.personal_data.merging import all_merges_into
from games.play.models import aids_of
from games.reports.models import FamilyMail, ParentLink, note_on


@dataclass(frozen=True)
class Overview:
    pupil: Pupil
    enrolments: list[Enrolment]
    games: int
    last_game_at: datetime | None
    column_checks: int
    aids: int
    note: str
    has_parent_link: bool
    family_address: str
    merges: list[Merge]

    @classmethod
    def of(cls, pupil: Pupil) -> Self:
        started = "table__started_at"
        played = pupil.places.aggregate(games=Count(started), last_game_at=Max(started))
        answered = Part.objects.filter(entry__pupil=pupil).exclude(answers=[])
        mail = FamilyMail.objects.filter(pupil=pupil).first()
        return cls(
            pupil=pupil,
            enrolments=list(
                pupil.enrolments.select_related("school_class").order_by("started_on", "id")
            ),
            **played,
            column_checks=answered.values("entry").distinct().count(),
            aids=len(aids_of(pupil)),
            note=note_on(pupil),
            has_parent_link=ParentLink.objects.filter(pupil=pupil).exists(),
            family_address=mail.address if mail else "",
            merges=list(all_merges_into(pupil)),
        )
