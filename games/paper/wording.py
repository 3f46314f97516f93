"""What a sheet says. It names no level, and never says why a fact is on it."""

import re
from collections import Counter
from dataclasses import asdict

from django.utils.translation import gettext as _

from games.assignments.sheets import Question, Sheet
from games.facts.fact import TIMES_TABLES, facts_of
from games.facts.learner import Learner
from games.facts.what_next import NextStep, Why, what_next
from games.rules.fields import Json
from games.spec.drills import MIXED
from games.spec.registry import GAMES
from games.spec.what_next import new_table_title, table_title


def title_of(sheet: Sheet) -> str:
    if sheet.game != TIMES_TABLES:
        return str(GAMES[sheet.game].label)
    if sheet.topic == MIXED:
        return _("Times tables")
    return (new_table_title if sheet.is_introduction else table_title)(sheet.topic)


def written(question: Question) -> str:
    """With the sign for dividing that the language has."""
    return question.text.replace(" ÷ ", _("%(product)s ÷ %(table)s") % {"product": "", "table": ""})


def put_into_words(sheet: Sheet, learner: Learner) -> None:
    """An answer that earlier words gave stays printed, since the child may have that copy."""
    sheet.words = _words_for(sheet, learner)
    sheet.questions = {
        number: each._replace(is_printed=each.is_printed or _is_printed(each, sheet.words))
        for number, each in sheet.questions.items()
    }
    sheet.asked = list(sheet.questions.values())


def _words_for(sheet: Sheet, learner: Learner) -> Json:
    """The part that rests on what the child knows, in the words of their report."""
    spec = GAMES[sheet.game]
    shown = sorted({each.fact for each in sheet.questions.values() if each.is_shown})
    table = sheet.topic if sheet.game == TIMES_TABLES and sheet.topic else what_next(learner).table
    facts = tuple(shown) if sheet.game == TIMES_TABLES and not sheet.is_introduction else ()
    step = NextStep(table, Why.DEVELOPING, facts, begins_with_introduction=sheet.is_introduction)
    at_home = spec.for_families.at_home(step, learner)
    ways = at_home.facts if at_home else ()
    if spec.for_teachers.facts and (way := spec.for_teachers.facts.way):
        ways = [way(fact.times, learner.knows(sheet.game, sheet.topic)) for fact in shown]
    return {
        "ladder": _ladder(table, len(shown)) if sheet.is_introduction else [],
        "ways": list(map(asdict, ways)),
        "game": at_home and {"title": at_home.title, "steps": list(at_home.steps)},
    }


def _is_printed(question: Question, words: Json) -> bool:
    """With its own way, or where one line has all its numbers: "Start from 5 × 7 = 35"."""
    parts = [*words["ways"], *filter(None, [words["game"]])]
    lines = [line for part in parts for line in (part.get("fact", ""), *part["steps"])]
    whole = _numbers_in(f"{question.text} {question.answer}")
    return question.is_shown or any(whole <= _numbers_in(line) for line in lines)


def _numbers_in(text: str) -> Counter[str]:
    return Counter(re.findall(r"\d+", text))


def _ladder(table: int, times_up_to: int) -> list[str]:
    """Each fact from the one before it."""
    first, *others = facts_of(table, times_up_to)
    steps = (f"{fact} = {fact.product - table} + {table} = {fact.product}" for fact in others)
    return [f"{first} = {table}", *steps]
