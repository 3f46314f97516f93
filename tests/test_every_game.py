"""The contract that every registered game must keep, the toy included."""

import json
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.template.loader import get_template

from games.facts.learner import Learner
from games.progress.from_records import analyse, as_json
from games.rules.bots import BotLevel
from games.rules.errors import IllegalMove, Unreadable
from games.rules.options import Switch
from games.rules.records import FORMAT
from games.spec.metrics import Kind
from games.spec.registry import GAMES, replay
from schoolgames.common.dataclass_json import from_json, to_json


@pytest.fixture(params=[*GAMES, "doubles"])
def spec(request, toy):
    return GAMES[request.param]


def as_sent(value):
    return json.loads(json.dumps(value))


def random_game(spec, rules, seed):
    """Bots play it, as if they were children. Returns its record and every moment."""
    rng = Random(seed)
    seats = rng.choice(rules.seat_counts[:5])
    chosen = {name: rng.random() < 0.5 for name, o in spec.options.items() if isinstance(o, Switch)}
    options = rules.read_options({**chosen, spec.topic_name: rng.choice(spec.topic.allowed)}, seats)
    shuffled = as_sent(rules.shuffle(options, rng, [Learner()] * seats))
    moments, events = [rules.start(options, seats, shuffled)], []
    while not (game := moments[-1]).finished:
        assert len(events) < 2000, "it never ends"
        if game.owed:
            seat, move = game.owed[0], game.bot_answer(game.owed[0], rng.random() < 0.5, rng)
        else:
            seat = game.turn
            move = spec.bot(as_sent(game.view(seat)), rng.choice(list(BotLevel)), rng)
        events.append({"seat": seat, "by": "solo", "think_ms": 900, **as_sent(move.dump())})
        moments.append(game.apply(seat, move))
    record = {
        "format": FORMAT,
        "id": str(seed),
        "game": spec.name,
        "rules_version": rules.version,
        "started": "2026-09-14T09:05:00+02:00",
        "options": options.dump(),
        "seats": [[f"p{seat}"] for seat in range(seats)],
        "events": events,
    }
    return record | shuffled, moments


@pytest.fixture
def games(spec):
    return [random_game(spec, rules, seed) for rules in spec.all_rules for seed in range(8)]


def test_a_game_replays_from_its_record_and_has_winners_only_at_the_end(games):
    for record, moments in games:
        assert replay(record).end == moments[-1]
        assert moments[-1].winners
        assert not any(moment.winners for moment in moments[:-1])


def test_every_moment_can_be_stored_and_shown(games):
    for record, moments in games:
        for moment in moments:
            assert type(moment).load(as_sent(moment.dump())) == moment
            assert len(moment.scores) == len(record["seats"])
            assert 0 <= moment.progress <= 1
            assert isinstance(as_sent(moment.view(None)), dict)


def test_a_move_out_of_turn_or_after_the_end_is_refused(games):
    for record, moments in games:
        step = next(step for step in replay(record).steps if step.move.takes_turn)
        with pytest.raises(IllegalMove):
            moments[-1].apply(step.seat, step.move)
        for other in set(range(len(record["seats"]))) - {step.seat}:
            with pytest.raises(IllegalMove):
                step.before.apply(other, step.move)


@pytest.mark.parametrize("junk", [None, True, "3", -1, 10**9, [[]], {}])
def test_junk_in_a_move_is_unreadable(spec, junk):
    for kind in (move.type for move in spec.rules.move_types):
        with pytest.raises(Unreadable):
            spec.rules.read_move({"type": [kind, junk]})
    for step in replay(random_game(spec, spec.rules, 0)[0]).steps[:3]:
        for name in step.move.dump().keys() - {"type"}:
            try:
                read = spec.rules.read_move(step.move.dump() | {name: junk})
            except Unreadable:
                continue
            assert junk is None, read  # which stands for no answer


def test_evidence_and_figures_can_be_stored_and_put_into_words(spec, games):
    replays = [replay(record) for record, _ in games]
    teachers, families = spec.for_teachers, spec.for_families
    for played in replays:
        for evidence in spec.metrics.observe(played).values():
            assert from_json(spec.metrics.evidence_type, as_sent(to_json(evidence))) == evidence
            assert all(each.answers for each in teachers.positions(played.topic, evidence))
        for step in played.steps:
            assert step.verdict in played.end.verdicts
            assert teachers.moment(step).heading
            teachers.move_cells(step)
    figures_by_child = analyse(replays)
    assert as_sent(as_json(figures_by_child))["pupils"]
    for found in (each for child in figures_by_child.values() for each in child.topics):
        if found.subject.game != spec.name:
            continue
        figures = found.figures
        assert from_json(spec.metrics.figures_type, as_sent(to_json(figures))) == figures
        assert all(measure.cell(found).main for measure in teachers.measures.values())
        assert teachers.heading(found.topic)
        for fact in found.known.facts if teachers.facts else ():
            assert teachers.facts.name(found.topic, fact)
        assert len(teachers.table_row(found)) == len(teachers.table_header) - 1
        assert families.played(figures) >= figures.games
        assert families.choices(figures)[Kind.OWN].games == figures.games


def test_its_folder_holds_what_the_pages_load(spec):
    folder = Path(apps.get_containing_app_config(spec.rules.__module__).path)
    for name in ("table.js", "table.css"):
        assert (folder / "static" / "games" / spec.name / name).is_file()
    for name in ("figures.html", "terms.html"):
        assert get_template(f"{spec.name}/{name}").origin.name.startswith(str(folder))
