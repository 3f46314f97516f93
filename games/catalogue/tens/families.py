"""What a parent's report says of Tens."""

from django.utils.translation import gettext as _

from games.catalogue.tens.metrics import TensFigures
from games.spec.families import AtHome, Choices, ForFamilies, Way
from games.spec.metrics import Kind


def _choices(figures: TensFigures) -> dict[Kind, Choices]:
    kinds = {Kind.OWN: figures, Kind.AIDED: figures.aided, Kind.TEAM: figures.team}
    return {  # a set that was missed is a mistake too
        kind: Choices(f.games, f.lays + f.missed, f.wrong_sums + f.missed, None)
        for kind, f in kinds.items()
    }


def _way(low: int) -> Way:
    values = {"high": 10 - low, "low": low}
    return Way(
        f"{10 - low} + {low} = 10",
        [_("Hold up %(high)s of your ten fingers.") % values, _("Count those that are down.")],
    )


def _at_home() -> AtHome:
    return AtHome(
        facts=[_way(low) for low in (2, 3, 4)],
        is_needed=False,
        title=_("Play it at home: Tens"),
        steps=[
            _("Take the ace to 9 of every suit from an ordinary pack, and deal five cards each."),
            _(
                "On your turn, lay down cards that add up to 10, 20 or 30, such as 6 + 7 + 7, and "
                "draw until you hold five again. If you cannot, draw one extra card."
            ),
            _(
                "When nobody can go on, add up what you laid down and take off what you still "
                "hold. The most points wins."
            ),
        ],
    )


FOR_FAMILIES = ForFamilies[TensFigures](
    played=lambda f: f.played or f.games + f.aided.games + f.team.games,  # 1.0.0 did not store it
    choices=_choices,
    facts=None,
    at_home=lambda step, known: _at_home(),
)
