from games.catalogue.multiples.metrics import METRICS
from games.progress.models import Figures, PupilTopic
from games.progress.scope import EVERYTHING
from schoolgames.common.dataclass_json import to_json


def figures_for(pupil, scope=EVERYTHING):
    """Of the one topic that the pupil has played."""
    return Figures.objects.get(pupil_topic__pupil=pupil, **scope.as_dict).figures


def store_figures(pupil, multiple, figures, variant=""):
    """What is not given is as if nothing had been played."""
    whole = to_json(METRICS.tallies.summarise(multiple, [])) | figures
    whole["skill"] = whole["skill"] and {"low": 0.01, "high": 0.99} | whole["skill"]
    topic, _ = PupilTopic.objects.get_or_create(
        pupil=pupil, game="multiples", topic=multiple, variant=variant
    )
    stored = {"figures": whole, "metrics_version": METRICS.version}
    topic.figures.update_or_create(**EVERYTHING.as_dict, defaults=stored)
