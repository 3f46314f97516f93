"""What a parent's report says of Tens."""

from django.utils.translation import gettext as _

from games.catalogue.tens.metrics import TensFigures
from games.spec.families import Choices, ForFamilies, HomeGame
from games.spec.metrics import Kind


def _choices(figures: TensFigures) -> dict[Kind, Choices]:
    kinds = {Kind.OWN: figures, Kind.AIDED: figures.aided, Kind.TEAM: figures.team}
    return {kind: Choices(f.games, f.lays, f.wrong_sums, None) for kind, f in kinds.items()}


def _at_home() -> HomeGame:
    return HomeGame(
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


FOR_FAMILIES = ForFamilies(
    choices=_choices,
    verdict=lambda found: _("Making tens"),
    sentences=lambda played: (),
    at_home=lambda step: _at_home(),
)
