from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from games.facts.fact import TABLES, Fact
from games.rules.errors import Unreadable, gettext_noop
from games.rules.fields import Raw
from games.rules.options import (
    Choice,
    Facts,
    Number,
    Numbers,
    Options,
    StoredOptions,
    Topic,
    option,
)
from games.spec.drills import MIXED, Operation, Purpose

MOST_QUESTIONS = 100
ON_CHOSEN_FACTS = {"purpose": (Purpose.PRACTICE, Purpose.OWN_CHECK)}
ON_CHOSEN_TABLES = {"purpose": (Purpose.PRACTICE, Purpose.OWN_CHECK, Purpose.INTRODUCTION)}
IN_OWN_CHECK = {"purpose": (Purpose.OWN_CHECK,)}
OF_OWN_CHECK = ("question_count", "time_for", "minutes", "seconds")


class TimeFor(StrEnum):
    WHOLE = "whole"
    EACH = "each"


@dataclass(frozen=True, kw_only=True)
class RoundOptions(Options):
    purpose: str = option(
        Choice(
            label=gettext_noop("What kind of round?"),
            allowed=[purpose.value for purpose in Purpose],
            default=Purpose.PRACTICE.value,
            labels={
                Purpose.PRACTICE: gettext_noop("Practice: the facts that each child needs"),
                Purpose.INTRODUCTION: gettext_noop("Introduction: a new table, step by step"),
                Purpose.PLACEMENT: gettext_noop("Placement: three minutes across all tables"),
                Purpose.OWN_CHECK: gettext_noop("Timed check: your own tables, count and time"),
                Purpose.ENGLAND_CHECK: gettext_noop(
                    "Timed check as in England: 25 questions up to 12 × 12, six seconds each"
                ),
            },
        )
    )
    times_table: int = option(
        Topic(
            label=gettext_noop("Which times table?"),
            allowed=(MIXED, *TABLES),
            default=MIXED,
            usual=(MIXED, *range(2, 13)),
            names={MIXED: gettext_noop("Mixed")},
            shown_when=ON_CHOSEN_TABLES,
        )
    )
    tables: Sequence[int] = option(
        Numbers(
            label=gettext_noop("Which tables to mix?"),
            help_text=gettext_noop(
                "With none ticked, practice takes the tables that each child has met, and a "
                "check takes them all."
            ),
            allowed=range(2, 13),
            shown_when={**ON_CHOSEN_FACTS, "times_table": (MIXED,)},
        )
    )
    operation: str = option(
        Choice(
            label=gettext_noop("Multiplying or dividing?"),
            allowed=[operation.value for operation in Operation],
            default=Operation.MULTIPLICATION.value,
            labels={
                Operation.MULTIPLICATION: gettext_noop("Multiplying: 8 × 7"),
                Operation.DIVISION: gettext_noop("Dividing: 56 ÷ 7"),
                Operation.BOTH: gettext_noop("Both"),
            },
            shown_when=ON_CHOSEN_TABLES,
        )
    )
    facts: Sequence[Sequence[int]] = option(
        Facts(
            label=gettext_noop("Facts to practise"),
            help_text=gettext_noop(
                "Such as 8 × 7, 6 × 7. Leave it empty to have them chosen for each child."
            ),
            shown_when=ON_CHOSEN_FACTS,
        )
    )
    question_count: int = option(
        Number(
            label=gettext_noop("How many questions?"),
            allowed=range(5, MOST_QUESTIONS + 1),
            default=40,
            shown_when=IN_OWN_CHECK,
        )
    )
    time_for: str = option(
        Choice(
            label=gettext_noop("What is timed?"),
            allowed=[each.value for each in TimeFor],
            default=TimeFor.WHOLE.value,
            labels={
                TimeFor.WHOLE: gettext_noop("The whole check"),
                TimeFor.EACH: gettext_noop("Each question"),
            },
            shown_when=IN_OWN_CHECK,
        )
    )
    minutes: int = option(
        Number(
            label=gettext_noop("Minutes for the whole check"),
            allowed=range(1, 21),
            default=5,
            shown_when={**IN_OWN_CHECK, "time_for": (TimeFor.WHOLE,)},
        )
    )
    seconds: int = option(
        Number(
            label=gettext_noop("Seconds for each question"),
            allowed=range(2, 61),
            default=6,
            shown_when={**IN_OWN_CHECK, "time_for": (TimeFor.EACH,)},
        )
    )

    @classmethod
    def read(cls, raw: Raw) -> Self:
        """The topic follows from the facts, where there are any."""
        options = super().read(raw)
        if options.purpose in (Purpose.PLACEMENT, Purpose.ENGLAND_CHECK):
            return cls(purpose=options.purpose, tables=[], facts=[])
        if options.purpose == Purpose.INTRODUCTION:
            if options.times_table == MIXED:
                raise Unreadable(gettext_noop("Choose the times table to introduce."))
            return replace(options, tables=[], facts=[])
        if not options.facts and options.purpose in (Purpose.FIX, Purpose.CLOSING):
            raise Unreadable(gettext_noop("This kind of round needs at least one fact."))
        tables = {fact[1] for fact in options.facts} or set(options.chosen_tables)
        if len(tables) == 1:
            return replace(options, times_table=tables.pop(), tables=[])
        return replace(options, times_table=MIXED, tables=[] if options.facts else options.tables)

    def dump(self) -> StoredOptions:
        unused = () if self.purpose == Purpose.OWN_CHECK else OF_OWN_CHECK
        return {name: value for name, value in super().dump().items() if name not in unused}

    @property
    def chosen_tables(self) -> Sequence[int]:
        """Empty where the teacher named none."""
        return self.tables if self.times_table == MIXED else [self.times_table]

    @property
    def given(self) -> list[Fact]:
        return [Fact(times, table) for times, table, *_ in self.facts]


def options_for(purpose: Purpose, table: int, facts: Sequence[Sequence[int]]) -> StoredOptions:
    """Of the rounds that start without a teacher's form, so never of a timed one."""
    if purpose.is_timed:
        raise Unreadable(gettext_noop("Only a teacher can set a timed check."))
    listed = [list(fact) for fact in facts]
    return RoundOptions.read(
        {"times_table": table, "purpose": purpose.value, "facts": listed}
    ).dump()


def purpose_of(options: Raw) -> Purpose:
    return Purpose(str(options.get("purpose", Purpose.PRACTICE)))
