"""What a parent is told: one page, about their own child only, without jargon."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Pupil, SchoolClass
from games.facts.knowledge import Level, Trouble
from games.path.overview import count_known
from games.progress.scope import Scope, Where
from games.reports.child import OnSubject, ReportedChild, children, games_in
from games.reports.fact_map import fact_map, games_played, tally, words_of
from games.reports.models import Note, note_on
from games.reports.report import Labelled, Report
from games.spec.families import AtHome
from games.spec.game import GameSpec
from games.spec.metrics import Kind, TopicFigures
from games.spec.registry import GAMES
from games.spec.what_next import for_family
from schoolgames.common.pdf import can_print, render_pdf


def reports(school_class: SchoolClass, pupils: Collection[Pupil], scope: Scope) -> list[Report]:
    """Each child's, in their family's language."""
    school, ids = school_class.school, [pupil.id for pupil in pupils]
    today = school.today()
    notes = Note.objects.prefetch_related("authors").in_bulk(ids)
    made = []
    for pupil, child in zip(pupils, children(school, pupils, scope), strict=True):
        language, note = pupil.family_language or school.language, notes.get(pupil.id)
        with translation.override(language):
            report = Report(
                language=language,
                kicker=_("Arithmetic with cards: progress report"),
                name=pupil.full_name,
                details=[school.name, school_class.name, _period(scope, today)],
                headlines=_headlines(child),
                note=Labelled(note.signature, note.text) if note else None,
                fact_map=fact_map(child),
                played=" ".join(_played(child, scope)),
                facts_title=_("Facts for this week"),
                instead_of_facts=_instead_of_facts(child),
                at_home=_at_home(child),
                footer=_footer(),
            )
        made.append(report)
    return made


def report_on(pupil: Pupil, scope: Scope) -> Report:
    return reports(pupil.current_class, [pupil], scope)[0]


def as_pdf(shown: Sequence[Report]) -> bytes:
    data = {"language": shown[0].language, "pages": list(map(asdict, shown))}
    return render_pdf("reports/parents.typ", data)


def unprintable(
    school_class: SchoolClass, pupils: Iterable[Pupil], *, with_notes: bool = True
) -> list[str]:
    """The names, and the notes by their child, that would print as boxes for want of a font."""
    texts = {name: name for name in (school_class.school.name, school_class.name)}
    for pupil in pupils:
        texts[pupil.full_name] = pupil.full_name
        if with_notes and (note := note_on(pupil)):
            texts[_("the note on %(name)s") % {"name": pupil.full_name}] = note
            texts |= {name: name for name in pupil.note.author_names}
    return [label for label, text in texts.items() if not can_print(text)]


def _period(scope: Scope, today: date) -> str:
    first, last = scope.first_day(today), min(scope.last_day, today)
    days = [last] if first == date.min else [first, max(first, last)]
    return " – ".join(date_format(day, _("j F Y")) for day in days)


def _headlines(child: ReportedChild) -> list[Labelled]:
    secure = [on for on in child.subjects if on.now.level is Level.SECURE and on.now.is_proven]
    learning = [on for on in child.subjects if (on.now.is_begun or on.played) and on not in secure]
    return [
        Labelled(_("Knows"), _knows(child, secure)),
        Labelled(
            _("Is learning"),
            _named(learning)
            or (_("Is ready for something new.") if secure else _("Too early to say.")),
        ),
        Labelled(_("Is aiming for"), for_family(replace(child.step, facts=()))),
    ]


def _knows(child: ReportedChild, secure: Sequence[OnSubject]) -> str:
    """The word is a claim, so one good day is not enough for it."""
    if by_heart := [on for on in secure if on.now.by_heart]:
        tables = words_of(by_heart[0]).topics([on.subject.topic for on in by_heart])
        others = _named(on for on in secure if on not in by_heart)
        return " ".join([others, _("By heart: %(tables)s.") % {"tables": tables}]).strip()
    if secure:
        return _named(secure)
    if any(on.now.is_proven for on in child.subjects) and (n := count_known(child.learner.record)):
        return ngettext("%(count)s fact so far.", "%(count)s facts so far.", n) % {"count": n}
    return _("Too early to say.")


def _named(subjects: Iterable[OnSubject]) -> str:
    by_game: dict[str, list[OnSubject]] = {}
    for each in subjects:
        by_game.setdefault(each.subject.game, []).append(each)
    names = (
        words_of(alike[0]).topics(sorted({each.subject.topic for each in alike}))
        for alike in by_game.values()
    )
    return " ".join(f"{capfirst(name)}." for name in names)


def _played(child: ReportedChild, scope: Scope) -> Iterator[str]:
    """It says what it counts, so that no game seems not to have happened."""
    name, games = child.in_scope.pupil.given, games_in(child.in_scope)
    if child.sheets:
        yield ngettext(
            "On paper: %(count)s sheet.", "On paper: %(count)s sheets.", child.sheets
        ) % {"count": child.sheets}
    if not games and not child.games_left_out:
        words = _("%(name)s has not played yet. You can start together with the card game below.")
        yield words % {"name": name}
        return
    yield {
        Where.ALL: _("Played: %(games)s."),
        Where.CLASS: _("Played in lessons or with classmates: %(games)s."),
        Where.HOME: _("Played alone, outside lessons: %(games)s."),
    }[scope.setting] % {"games": games_played(games)}
    for game, played in child.in_scope.games.items():
        if played and not GAMES[game].for_families.facts:
            yield _without_a_row(GAMES[game], played)
    if left_out := child.games_left_out:
        yield ngettext(
            "%(name)s played %(count)s more game, which is not counted here.",
            "%(name)s played %(count)s more games, which are not counted here.",
            left_out,
        ) % {"name": name, "count": left_out}


def _without_a_row(spec: GameSpec, played: Sequence[TopicFigures[Any]]) -> str:
    """A game that has no facts for the map."""
    families, topics = spec.for_families, {found.topic for found in played}
    title = spec.title_for(*topics) if len(topics) == 1 and not spec.drill else spec.label
    values = {"title": title, "count": sum(families.played(found.figures) for found in played)}
    own = [families.choices(found.figures)[Kind.OWN] for found in played]
    if len(own) == 1 and own[0].count and not spec.drill:  # subjects are never added up
        return _("%(title)s: %(count)s of them, with %(tally)s.") % (
            values | {"tally": tally(own[0])}
        )
    return _("%(title)s: %(count)s of them.") % values


def _at_home(child: ReportedChild) -> AtHome | None:
    """The game of the facts that are needed most, else of the next step, which comes first."""
    offers = (spec.for_families.at_home(child.step, child.learner) for spec in GAMES.values())
    return max(filter(None, offers), key=lambda o: (o.is_needed, bool(o.facts)), default=None)


def _instead_of_facts(child: ReportedChild) -> str:
    if any(on.now.trouble is Trouble.TAPS_BLINDLY for on in child.subjects):
        return _(
            "%(name)s often answers without working it out, so we cannot tell yet which facts "
            "need practice. Ask to hear how each answer was found."
        ) % {"name": child.in_scope.pupil.given}
    return _("So far, no fact has been found that needs extra practice.")


def _footer() -> str:
    caution = _(
        "These figures come from card games, not from a test. The teacher knows the whole picture."
    )
    demo = _("Demo: this pupil and these games are simulated.")
    return f"{caution} {demo}" if settings.DEMO else caution
