"""The robots for a child who plays no classmate, matched so that they win about half the time."""

from django.db.models import Exists, OuterRef

from accounts.models import Pupil
from games.play.homework import places_played
from games.play.learners import learner
from games.play.loaded_table import LoadedTable
from games.play.models import Place, Status
from games.rules.bots import BotLevel
from games.rules.fields import Raw
from games.spec.registry import GAMES

GAMES_LOOKED_AT = 8


def matched(pupil: Pupil, game: str, options: Raw) -> BotLevel:
    """By what the child knows, and by their latest games on that topic in that way to play."""
    spec = GAMES[game]
    if spec.drill:
        return BotLevel.STEADY  # none takes part
    options_type = spec.rules.options_type
    topic, preset = options_type.read(options).topic, options_type.preset_of(options)
    classmates = Place.objects.filter(table=OuterRef("table")).exclude(seat=OuterRef("seat"))
    alone = places_played().filter(
        ~Exists(classmates),
        pupil=pupil,
        table__game=game,
        table__rules_version=spec.rules.version,
        table__status=Status.FINISHED,
        **{f"table__options__{spec.topic_name}": topic},
    )
    latest = alone.select_related("table").order_by("-table__changed_at")[:GAMES_LOOKED_AT]
    results = [
        (BotLevel(place.table.bot_level), has_won(place))
        for place in latest
        if options_type.preset_of(place.table.options) == preset
    ]
    return spec.robots_for(learner(pupil).knows(game, topic), topic, results[::-1])


def has_won(place: Place) -> bool:
    """Alone or shared."""
    return place.seat in LoadedTable(place.table, []).game.winners
