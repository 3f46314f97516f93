"""What would print as boxes on a class's reports, because the server has no font for it."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import Pupil, SchoolClass
from games.reports import notes
from games.reports.models import note_on
from schoolgames.common.pdf import can_print


def unprintable(school_class: SchoolClass, pupils: Iterable[Pupil]) -> list[str]:
    """Each name that has such letters, and each note, by its child."""
    texts = {name: name for name in (school_class.school.name, school_class.name)}
    for pupil in pupils:
        texts[pupil.full_name] = pupil.full_name
        if note := note_on(pupil):
            texts[_("the note on %(name)s") % {"name": pupil.full_name}] = note
            texts |= {name: name for name in notes.author_names(pupil.note)}
    return [label for label, text in texts.items() if not can_print(text)]
