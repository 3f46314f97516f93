"""What a teacher does with a column check."""

from random import SystemRandom

from django.db import transaction

from accounts.models import SchoolClass
from games.column_study import items
from games.column_study.models import MULTIPLES, TENS, Entry, Phase, Study


@transaction.atomic
def begin(school_class: SchoolClass, *, split: bool) -> Study:
    SchoolClass.objects.select_for_update().get(id=school_class.id)
    if running := school_class.studies.exclude(phase=Phase.DONE).first():
        return running
    rng = SystemRandom()
    study = school_class.studies.create(split=split, forms=[items.make_form(rng) for _ in range(2)])
    pupils = list(school_class.pupils)
    rng.shuffle(pupils)
    # Dealt out like cards, so that forms and orders are balanced within each half.
    Entry.objects.bulk_create(
        Entry(
            study=study,
            pupil=pupil,
            plays=MULTIPLES if split and index % 2 else TENS,
            first_form=index // 2 % 2,
            grouped_first=index // 4 % 2 == 0,
        )
        for index, pupil in enumerate(pupils)
    )
    return study


def set_phase(study: Study, phase: Phase) -> None:
    study.phase = phase
    study.save(update_fields=["phase"])
