"""What a teacher may choose about a game. Forms, the API and the record reader follow from this.

A game subclasses `Options` with one field an option. Labels are marked with `gettext_noop`, and
translated where they are shown.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import fields as dataclass_fields
from functools import cache
from typing import Any, ClassVar, Self

from games.rules import fields
from games.rules.fields import Raw
from games.rules.given_facts import read_facts

Value = int | str | Sequence[int] | Sequence[Sequence[int]]  # to Python a bool is an int
StoredOptions = dict[str, Value]


@dataclass(frozen=True, kw_only=True)
class Option:
    label: str
    help_text: str = ""
    default: Value | None
    # The forms ask for it only while each of these other options has one of those values.
    shown_when: Mapping[str, Sequence[object]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    needs_tablet: bool = False  # then it is off when teams hold real cards
    in_title: str = ""  # added to the name of work in which it is not as its preset has it


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """With a default of None, `Options.for_table` works it out from the table's size."""

    default: int | None
    allowed: Sequence[int]  # in order


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    default: str
    allowed: Sequence[str]
    labels: Mapping[str, str]  # of those that the forms offer


@dataclass(frozen=True, kw_only=True)
class Numbers(Option):
    """Any of the allowed ones, in rising order."""

    default: tuple[()] = ()
    allowed: range


@dataclass(frozen=True, kw_only=True)
class Facts(Option):
    """Some facts of the times tables, as `given_facts` reads them."""

    default: tuple[()] = ()


@dataclass(frozen=True, kw_only=True)
class Topic(Number):
    """What is being practised. Every game has one, and figures are kept apart by its value.

    Without a default the teacher must choose, and may tick several.
    """

    if_missing: str = ""
    usual: Sequence[int] = ()  # offered first and for practice; by default all
    remarks: Mapping[int, str] = field(default_factory=dict)  # shown when that value is chosen
    names: Mapping[int, str] = field(default_factory=dict)  # of values that stand for no number

    @property
    def offered_first(self) -> Sequence[int]:
        return self.usual or self.allowed


@dataclass(frozen=True)
class Preset:
    """A way to play, which the forms offer in place of the switches that it sets."""

    name: str
    label: str
    help_text: str
    options: StoredOptions


def option(declaration: Option) -> Any:
    """A field of an `Options` class."""
    return field(default=declaration.default, metadata={Option: declaration})


@dataclass(frozen=True, kw_only=True)
class Options:
    # For new forms, and games that no teacher set up. Records and the API go by the defaults.
    usual: ClassVar[StoredOptions] = {}
    presets: ClassVar[tuple[Preset, ...]] = ()  # the usual one first

    @classmethod
    def preset_of(cls, stored: Raw) -> Preset | None:
        """The nearest, since the API can set the switches in other ways too.

        A preset's earlier options count for more.
        """
        chosen = vars(cls.read({cls.topic_option()[0]: cls.topic_option()[1].allowed[0], **stored}))
        return max(
            cls.presets,
            key=lambda preset: [chosen[name] == value for name, value in preset.options.items()],
            default=None,
        )

    @classmethod
    @cache
    def declared(cls) -> dict[str, Option]:
        return {each.name: each.metadata[Option] for each in dataclass_fields(cls)}

    @classmethod
    @cache
    def topic_option(cls) -> tuple[str, Topic]:
        (found,) = ((name, o) for name, o in cls.declared().items() if isinstance(o, Topic))
        return found

    @classmethod
    def read(cls, raw: Raw) -> Self:
        """Ignores what it does not know. Raises Unreadable, naming the option."""
        values: StoredOptions = {}
        for name, declared in cls.declared().items():
            if isinstance(declared, Choice):
                values[name] = fields.word(raw, name, declared.allowed, declared.default)
            elif isinstance(declared, Facts):
                values[name] = read_facts(raw, name)
            elif isinstance(declared, Numbers):
                chosen = fields.numbers(raw, name, declared.allowed) if name in raw else ()
                values[name] = sorted(set(chosen))
            elif not isinstance(declared, Number):
                values[name] = fields.flag(raw, name, default=bool(declared.default))
            elif name in raw or isinstance(declared, Topic):
                values[name] = fields.number(raw, name, declared.allowed, declared.default)
        return cls(**values)

    def for_table(self, seats: int) -> Self:
        """With the defaults that depend on the table's size. Raises Unreadable if unplayable."""
        return self

    def dump(self) -> StoredOptions:
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def topic(self) -> int:
        return int(vars(self)[self.topic_option()[0]])
