from games.progress.models import Figures, Summary
from games.progress.scope import EVERYTHING


def figures_for(pupil, scope=EVERYTHING):
    """Of the one topic that the pupil has played."""
    return Figures.objects.get(summary__pupil=pupil, **scope.as_dict).figures


def store_figures(pupil, multiple, figures):
    summary, _ = Summary.objects.get_or_create(pupil=pupil, game="multiples", topic=multiple)
    summary.figures.update_or_create(**EVERYTHING.as_dict, defaults={"figures": figures})
