"""What one record hands to another in a merge, and takes back when that is undone.

Whatever is not handed over stays on the merged record, and is exported and erased with the child.
"""

from typing import NotRequired, TypedDict

from django.db.models import Manager, Model

from accounts.classes.actions import save_pupil
from accounts.classes.list_keys import name_key
from accounts.models import Enrolment, ListKey, Merge, Pupil, Staff
from games.assignments.models import Assignment
from games.assignments.sheets import Sheet
from games.column_study.models import Entry, Part
from games.groups.models import Membership
from games.path.models import FOR_KNOWLEDGE, Award, Favourite
from games.play.models import Place, PupilAids, aids_of
from games.reports import notes, subscriptions
from games.reports.models import Note, note_on

# Rows that point to a pupil, each with the field of which one pupil has no value twice.
ROWS: dict[str, tuple[Manager[Model], str]] = {
    "games": (Place.objects, "table"),
    "sheets": (Sheet.objects, "id"),
    "enrolments": (Enrolment.objects, "id"),
    "assignments": (Assignment.chosen.through.objects, "assignment"),
    "column_checks": (Entry.objects, "study"),
    "awards": (Award.objects, "name"),
    "favourites": (Favourite.objects, "kind"),
    "list_keys": (ListKey.objects, "digest"),  # or the next import would make the double again
}
FILLED_IN_IF_BLANK = ("family", "language", "family_language")


class HandedOver(TypedDict):
    """Stored with the merge. It holds ids, and nothing that was typed."""

    rows: dict[str, list[str | int]]
    details: list[str]
    aids: list[str]
    note: bool
    note_authors: NotRequired[list[str]]
    family_mail: list[str]
    medals: NotRequired[list[str]]  # that the kept record had, with any diploma
    namesake_number: int  # that the kept record had
    group: NotRequired[str]  # that the kept record was put in


def joined_note(kept: Pupil, double: Pupil) -> str | None:
    """None if the two do not fit on one report."""
    own, other = note_on(kept), note_on(double)
    joined = own if other in own else f"{own} {other}".strip()
    return joined if notes.fits(joined) else None


def hand_over(double: Pupil, kept: Pupil) -> HandedOver:
    # Everyone in a class has an entry in its column check. An empty one makes way.
    answered = Part.objects.filter(entry__pupil__in=[kept, double]).exclude(answers=[])
    in_the_way = kept.column_entries.filter(
        study__in=answered.filter(entry__pupil=double).values("entry__study")
    )
    in_the_way.exclude(id__in=answered.values("entry")).delete()

    double.list_keys.get_or_create(**name_key(double.school_id, double)._asdict())

    medals = list(kept.awards.filter(FOR_KNOWLEDGE).values_list("name", flat=True))
    rows = {}
    for kind, (manager, key) in ROWS.items():
        had = manager.filter(pupil=kept).values(key)
        moving = manager.filter(pupil=double).exclude(**{f"{key}__in": had})
        if kind == "assignments":  # one lot of the plan's work a week
            weeks = kept.chosen_for.exclude(planned_for=None).values("planned_for")
            moving = moving.exclude(assignment__planned_for__in=weeks)
        rows[kind] = list(moving.values_list(key, flat=True))
        moving.update(pupil=kept)

    details = [
        name for name in FILLED_IN_IF_BLANK if getattr(double, name) and not getattr(kept, name)
    ]
    for name in details:
        setattr(kept, name, getattr(double, name))
    number = kept.namesake_number
    save_pupil(kept)

    aids = sorted(set(aids_of(double)) - set(aids_of(kept)))
    _set_aids(kept, {*aids_of(kept), *aids})
    before = note_on(kept)
    after = joined_note(kept, double) or before
    own_authors = notes.author_ids(kept)
    authors = notes.author_ids(double) - own_authors if after != before else set()
    _set_note(kept, after, own_authors | authors)
    return HandedOver(
        rows=rows,
        details=details,
        aids=aids,
        note=after != before,
        note_authors=sorted(authors),
        family_mail=subscriptions.hand_over(double, kept),
        medals=medals,
        namesake_number=number,
    )


def share_group(record: Merge) -> None:
    """A kept record that is in no group joins the other's, if they were in one class."""
    own, kept = record.own_enrolment, record.kept_enrolment
    if not (own and kept) or Membership.objects.filter(enrolment=kept).exists():
        return
    for theirs in Membership.objects.filter(enrolment=own, group__school_class=kept.school_class):
        Membership.objects.create(enrolment=kept, group=theirs.group)
        record.handed_over["group"] = theirs.group_id


def take_back(double: Pupil, kept: Pupil, handed_over: HandedOver) -> None:
    """What was played or written since stays with `kept`, whose details the caller saves."""
    for kind, keys in handed_over["rows"].items():
        manager, key = ROWS[kind]
        manager.filter(pupil=kept, **{f"{key}__in": keys}).update(pupil=double)
    # Later medals may rest on the other's games. The worker gives back those that are deserved.
    # A child who was shown one has seen the rest on their map, and loses none.
    if "medals" in handed_over:
        later = kept.awards.filter(FOR_KNOWLEDGE).exclude(name__in=handed_over["medals"])
        if not later.filter(is_celebrated=True).exists():
            later.delete()

    Membership.objects.filter(enrolment__pupil=kept, group=handed_over.get("group")).delete()
    for name in handed_over["details"]:
        if getattr(kept, name) == getattr(double, name):
            setattr(kept, name, "")
    kept.namesake_number = handed_over["namesake_number"]

    _set_aids(kept, set(aids_of(kept)) - set(handed_over["aids"]))
    if handed_over["note"]:
        before, _, after = note_on(kept).rpartition(note_on(double))
        authors = notes.author_ids(kept)
        authors = authors - set(handed_over.get("note_authors", [])) or authors
        _set_note(kept, f"{before.strip()} {after.strip()}".strip(), authors)
    subscriptions.take_back(handed_over["family_mail"], double, kept)


def _set_aids(pupil: Pupil, names: set[str]) -> None:
    if names != set(aids_of(pupil)):
        PupilAids.objects.update_or_create(pupil=pupil, defaults={"names": sorted(names)})


def _set_note(pupil: Pupil, text: str, author_ids: set[str]) -> None:
    Note.objects.filter(pupil=pupil).exclude(text=text).delete()
    if text:
        note, _is_new = Note.objects.get_or_create(pupil=pupil, text=text)
        note.authors.set(Staff.objects.filter(id__in=author_ids))
