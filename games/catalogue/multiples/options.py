from dataclasses import dataclass
from typing import ClassVar, Self

from games.rules.errors import gettext_noop
from games.rules.fields import Raw
from games.rules.options import Options, Preset, StoredOptions, Switch, Topic, option

MULTIPLES = range(2, 21)
WARM_UP = 2  # every odd card busts on an odd total, so careful play scores like guessing

JUMPS = Preset(
    "jumps",
    gettext_noop("Jumps inside the table"),
    gettext_noop(
        "A card that jumps over a multiple wins a star if the child names the fact. Totals stay "
        "inside the times table."
    ),
    {"stars": True, "wrap": True, "checks": True},
)
BIG_TOTALS = Preset(
    "big_totals",
    gettext_noop("Big totals"),
    gettext_noop(
        "Jumps, and the total keeps growing. Only children who know the table are asked about "
        "multiples past its end."
    ),
    {"stars": True, "wrap": False, "checks": True},
)
CLASSIC = Preset(
    "classic",
    gettext_noop("The classic game"),
    gettext_noop(
        "As it is played on paper: from 0, and without stars. Each child gets up to three "
        "questions."
    ),
    {"stars": False, "wrap": False, "checks": True},
)


@dataclass(frozen=True, kw_only=True)
class MultiplesOptions(Options):
    usual: ClassVar[StoredOptions] = JUMPS.options
    presets: ClassVar[tuple[Preset, ...]] = (JUMPS, BIG_TOTALS, CLASSIC)

    multiple: int = option(
        Topic(
            label=gettext_noop("Which multiple?"),
            if_missing=gettext_noop("Choose a multiple."),
            allowed=MULTIPLES,
            default=None,
            usual=range(2, 13),
            remarks={
                WARM_UP: gettext_noop(
                    "Twos are a warm-up: luck decides most of the cards, so only questions count."
                )
            },
        )
    )
    stars: bool = option(
        Switch(label=gettext_noop("Stars"), default=False, needs_tablet=True),
    )
    checks: bool = option(  # the classic game's three questions
        Switch(label=gettext_noop("Three questions"), default=True, needs_tablet=True),
    )
    wrap: bool = option(
        Switch(
            label=gettext_noop("Keep totals small"),
            in_title=gettext_noop("small totals"),
            default=False,
        )
    )
    show_total: bool = option(
        Switch(
            label=gettext_noop("Show the total"),
            in_title=gettext_noop("hidden total"),
            default=True,
        )
    )
    division: bool = option(
        Switch(
            label=gettext_noop("Ask as division"),
            in_title=gettext_noop("dividing"),
            default=False,
            needs_tablet=True,
        )
    )

    @classmethod
    def read(cls, raw: Raw) -> Self:
        """Jumps stay inside the table unless big totals are asked for."""
        return super().read({"wrap": raw.get("stars") is True, **raw})
