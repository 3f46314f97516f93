"""Which choices for a lesson go together. The form and the API both come through here."""

from django.utils.translation import gettext as _

from games.lessons.grouping import MOST_SEATS
from games.lessons.models import Layout, Seating
from games.play.refusals import explain
from games.rules import GAMES
from games.rules.errors import RuleError
from games.rules.fields import Json
from games.rules.multiples import Multiples


class Unplayable(Exception):
    """The message names the cause, in the user's language."""


def playable_choices(chosen: Json) -> Json:
    """Drops what the layout leaves no room for, and refuses what no table could play."""
    rules, options = GAMES[chosen["game"]], dict(chosen["options"])
    # Only Multiples has a pile for all to share.
    layout = chosen.get("layout", Layout.TABLES) if rules is Multiples else Layout.TABLES
    settled = {**chosen, "layout": layout, "options": options}
    if layout != Layout.TABLES:
        settled["seating"] = Seating.MIXED
        if len(chosen["topics"]) > 1:
            raise Unplayable(_("One pile takes one multiple. Choose just one."))
    if layout == Layout.PROJECTOR:
        options["checks"] = False
    options.pop("decks", None)  # they follow from each table's size
    try:
        for topic in chosen["topics"]:
            rules.read_options({**options, rules.topic_option: topic}, MOST_SEATS)
    except RuleError as error:
        raise Unplayable(explain(error)) from None
    return settled
