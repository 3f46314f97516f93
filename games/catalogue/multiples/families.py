"""What a parent's report says of Multiples."""

from collections.abc import Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.catalogue.multiples.metrics import MultipleFigures
from games.facts.bridges import Bridge, bridge_to
from games.facts.fact import TIMES_TABLES, Fact
from games.facts.knowledge import FactState
from games.facts.learner import Learner
from games.facts.what_next import NextStep
from games.plans.next_work import game_for
from games.spec.families import AtHome, Choices, FactWords, ForFamilies, Way
from games.spec.metrics import Kind
from games.spec.what_next import listed, table_title


def _choices(figures: MultipleFigures) -> dict[Kind, Choices]:
    kinds = {Kind.OWN: figures, Kind.AIDED: figures.aided, Kind.TEAM: figures.team}
    return {kind: Choices(f.games, f.choices, f.errors, f.chance_rate) for kind, f in kinds.items()}


def _tables(tables: Sequence[int]) -> str:
    if len(tables) == 1:
        return _("the %(table)s times table") % {"table": tables[0]}
    return _("the %(tables)s times tables") % {
        "tables": get_text_list([*map(str, tables)], _("and"))
    }


def way_over(bridge: Bridge) -> Way:
    table, start, goal = bridge.table, bridge.start, bridge.goal
    fact = f"{goal} × {table} = {goal * table}"
    if goal == 1:
        return Way(fact, [_("One times any number is that number.")])
    start = start or 1
    if 1 < table <= abs(goal - start):  # fewer hops the other way round
        turned = way_over(Bridge(table=goal, start=1, goal=table))
        same = _("Turn it round: it is the same as %(sum)s.") % {"sum": f"{table} × {goal}"}
        return Way(fact, [same, *turned.steps[1:]])
    hop = f" {'+' if goal > start else '−'} {table}"
    return Way(
        fact,
        [
            _("Start from %(fact)s.") % {"fact": f"{start} × {table} = {start * table}"},
            _("Then %(sum)s.")
            % {"sum": f"{start * table}{hop * abs(goal - start)} = {goal * table}"},
        ],
    )


def _at_home(step: NextStep, learner: Learner) -> AtHome:
    facts = () if step.taps_blindly else step.facts
    can_jump = game_for(step.table, learner) == TIMES_TABLES and not step.begins_with_introduction
    example = _example(step.table, learner)
    title, steps = _jumping(example, learner.times_up_to) if can_jump else _turning_over(example)
    if learner.few:
        title, steps = _on_slips(learner.few)
    return AtHome(
        facts=[
            way_over(bridge_to(fact.table, fact.times, learner.facts_of(fact.table)))
            for fact in facts
        ],
        title=title,
        steps=steps,
        is_needed=bool(learner.few)
        or any(learner.record.of(fact).state is FactState.MISSING for fact in facts),
    )


def _example(table: int, learner: Learner) -> Fact:
    """The one that has gone right most often, since a sheet that prints it cannot count it."""
    return max((Fact(times, table) for times in (4, 3)), key=lambda f: learner.record.of(f).right)


def _jumping(example: Fact, times_up_to: int) -> tuple[str, list[str]]:
    table, total = example.table, example.product
    values = {"n": table, "times": example.times, "total": total}
    values |= {"before": total - 1, "end": times_up_to * table}
    return _("Play it at home: jump the %(table)s times table") % {"table": table}, [
        _("Give each player the ace to 10 of one suit from an ordinary pack. The ace is 1."),
        _(
            "Start from %(before)s. Take turns to put a card on the pile, and say the new total. "
            "Once past %(end)s, take %(end)s off and clear the pile away."
        )
        % values,
        _(
            "Jump over a multiple of %(n)s and name it to win a point: a 2 on %(before)s jumps "
            "over %(total)s, which is %(times)s × %(n)s. If you land on a multiple, you take the "
            "earlier cards, and your card starts a new pile."
        )
        % values,
        _("When all cards are played, the fewest cards taken wins. Points break a tie."),
    ]


def _turning_over(example: Fact) -> tuple[str, list[str]]:
    table = example.table
    return _("Play it at home: win the cards of the %(table)s times table") % {"table": table}, [
        _("Shuffle the ace to 10 of one suit, and lay them face down. The ace is 1."),
        _("Your child turns one over and multiplies it by %(n)s, as in %(sum)s.")
        % {"n": table, "sum": f"{example} = {example.product}"},
        _(
            "Whoever knows it without counting keeps the card. Otherwise work it out together, "
            "and put the card under the pile. Play until all ten are won."
        ),
    ]


def _on_slips(few: Sequence[Fact]) -> tuple[str, list[str]]:
    return _("Play it at home: only these few facts"), [
        _("Write %(facts)s on slips of paper, and lay them face down.") % {"facts": listed(few)},
        _("Your child turns one over, and lays it out in rows of buttons or beans."),
        _("Count the rows in steps together. A slip is won once the answer comes without them."),
    ]


FOR_FAMILIES = ForFamilies[MultipleFigures](
    played=lambda figures: figures.played,
    choices=_choices,
    facts=FactWords(
        topics=_tables,
        heading=table_title,
        cell=lambda table, times: str(times * table),
    ),
    at_home=_at_home,
)
