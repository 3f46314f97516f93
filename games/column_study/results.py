"""What can honestly be said of a column check."""

from collections import defaultdict

from accounts.models import Pupil
from games.column_study.gains import difference, gain
from games.column_study.models import KINDS, MULTIPLES, TENS, Entry, Phase, Study
from games.rules.fields import Json


def scores(entry: Entry, phase: str) -> dict[str, int] | None:
    """Right answers by part; None unless both parts were sat."""
    found = {
        part.kind: sum(
            sum(column) == answer
            for column, answer in zip(entry.columns(phase, part.kind), part.answers, strict=False)
        )
        for part in entry.parts.all()
        if part.phase == phase and part.answers
    }
    return found if len(found) == len(KINDS) else None


def still_to_sit(study: Study) -> list[Pupil]:
    """Of those who are in the class now."""
    entries = study.entries.prefetch_related("parts")
    waiting = [entry.pupil_id for entry in entries if not scores(entry, study.phase)]
    return list(study.school_class.pupils.filter(id__in=waiting))


def gains_in(study: Study) -> dict[str, Json]:
    """For groups only: the gain on both parts together, and on each."""
    # A record that was merged into another is the same child, who counts once.
    entries = study.entries.filter(pupil__merged_into=None).prefetch_related("parts")
    sat = [
        (entry.plays, before, after)
        for entry in entries
        if (before := scores(entry, Phase.BEFORE)) and (after := scores(entry, Phase.AFTER))
    ]

    def compare(*kinds: str) -> Json:
        halves = defaultdict(list)
        for plays, before, after in sat:
            halves[plays].append(sum(after[kind] - before[kind] for kind in kinds))
        tens, multiples = halves[TENS], halves[MULTIPLES]
        return {
            "tens": gain(tens),
            "multiples": gain(multiples),
            "lead": difference(tens, multiples),
        }

    return {"both": compare(*KINDS), **{kind: compare(kind) for kind in KINDS}}
