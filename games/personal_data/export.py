"""All that is stored about one child, to hand over."""

from collections.abc import Collection

from django.db.models import F

from accounts.classes.actions import DETAILS
from accounts.classes.list_keys import left_out_under_name_of
from accounts.models import Disclosure, Pupil, Staff
from games.assignments.sheets import Sheet
from games.personal_data.merging import all_merges_into
from games.play.export import records
from games.play.models import Table, aids_of
from games.progress.figures import figures_of, for_export
from games.progress.public import outlook
from games.reports.models import note_on
from games.rules.fields import Json
from games.spec.registry import GAMES

PRIVATE_TO_A_MOVE = ("think_ms", "flags", "practice", "asked_for_help", "unasked", "free_star")


def data_of(pupil: Pupil, staff: Staff) -> Json:
    Disclosure.note(staff, Disclosure.Kind.CHILD_EXPORTED, pupil.id)
    (figures,) = figures_of([pupil])
    return {
        "format": 1,
        **{field: getattr(pupil, field) for field in ("id", *DETAILS, "namesake_number")},
        "school": pupil.school.name,
        "classes": list(
            pupil.enrolments.order_by("pk").values(
                *("started_on", "ended_on"),
                name=F("school_class__name"),
                group=F("membership__group__name"),
                planned_week=F("latest_week__monday"),
                planned_work=F("latest_week__cell"),
            )
        ),
        **_belongings(pupil),
        "note_authors": pupil.note.author_names if note_on(pupil) else [],
        "note_written_at": pupil.note.written_at if note_on(pupil) else None,
        "family_mail": pupil.family_mails.values("address", "every", "halt").first(),
        "family_mails": list(
            pupil.family_mails.values(
                "address", "every", "halt", "confirmed_at", "tried_at", "trouble"
            )
        ),
        "chosen_for": [
            {
                "game": a.game,
                "options": a.table_options.dump(),
                "games": a.games,
                "answers": a.answers,
                "due_on": a.due_on,
                "on_paper": a.on_paper,
            }
            for a in pupil.chosen_for.filter(game__in=GAMES)
        ],
        "sheets": list(map(_sheet, pupil.sheets.all())),
        "figures": list(for_export(figures)),
        **outlook(figures.learner),
        "known_in_games_under_way": list(
            pupil.pins.order_by("pk").values(table=F("place__table"), known=F("notes"))
        ),
        "family_devices": list(pupil.family_devices.order_by("pk").values("expires_at")),
        "list_keys": list(pupil.list_keys.order_by("pk").values("kind", "digest")),
        "left_out_of_lists": list(
            left_out_under_name_of(pupil).order_by("pk").values("digest", "expires_at")
        ),
        "former_names": list(
            pupil.changes.exclude(old_given="").order_by("pk").values("old_given", "old_family")
        ),
        "merged_records": [
            {
                **{field: getattr(each.double, field) for field in ("id", *DETAILS)},
                "merged_at": each.at,
                **_belongings(each.double),
            }
            for each in all_merges_into(pupil)
        ],
        "games": [
            without_others(each, {pupil.id})
            for each in records(Table.objects.filter(places__pupil=pupil))
        ],
    }


def _belongings(pupil: Pupil) -> Json:
    """What a merged record may still hold too."""
    return {
        "aids": aids_of(pupil),
        "note": note_on(pupil),
        "column_checks": _column_checks(pupil),
        "awards": list(pupil.awards.values("name", "earned_on")),
        "favourites": list(pupil.favourites.order_by("pk").values("kind", "name")),
    }


def _sheet(sheet: Sheet) -> Json:
    stored = ("id", "week", "created_at", "game", "topic", "language", "words", "done_on")
    return {field: getattr(sheet, field) for field in stored} | {"questions": sheet.with_marks()}


def _column_checks(pupil: Pupil) -> list[Json]:
    return [
        {
            "plays": entry.plays,
            "parts": list(
                entry.parts.order_by("pk").values("phase", "kind", "started_at", "answers")
            ),
        }
        for entry in pupil.column_entries.order_by("pk")
    ]


def without_others(record: Json, pupil_ids: Collection[str]) -> Json:
    """Of other children only the cards stay, since moves mean nothing without them."""
    seats = [
        [member if member in pupil_ids else None for member in seat] for seat in record["seats"]
    ]

    def is_own(event: Json) -> bool:
        seat = seats[event["seat"]]
        return any(seat if event["by"] == "team" else seat[event.get("member", 0) :][:1])

    spec = GAMES.get(record["game"])
    kinds = [kind for rules in spec.all_rules for kind in rules.move_types] if spec else []
    turns = {kind.type for kind in kinds if kind.takes_turn}
    events = [
        event if is_own(event) else {k: v for k, v in event.items() if k not in PRIVATE_TO_A_MOVE}
        for event in record["events"]
        if is_own(event) or event["by"] == "bot" or event["type"] in turns
    ]
    return {**record, "seats": seats, "events": events}
