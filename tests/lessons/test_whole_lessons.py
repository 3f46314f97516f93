"""Whole lessons in which anything happens, in any order.

LESSON_EXAMPLES=100 makes a long run of it.
"""

import json
import os
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from accounts.access import devices
from accounts.classes.actions import create_class, move_pupil
from accounts.models import Pupil, SignIn
from games.catalogue.rounds.questions import Question
from games.groups.actions import create_group
from games.lessons import actions, attendance, helping, today
from games.lessons.arrivals import arrive
from games.lessons.board import board_of
from games.lessons.choices import placement_choices
from games.lessons.models import Teams
from games.lessons.news import news_of
from games.lessons.two_tables import table_to_show
from games.lessons.wall import wall_of
from games.lessons.whereabouts import whereabouts
from games.personal_data.erasure import erase
from games.play import moves, presence, ticker
from games.play.export import record_of
from games.play.loaded_table import LoadedTable
from games.play.models import Pin, Place
from games.play.table_state import TableState
from games.progress.figures import skills_of
from games.spec.registry import replay
from tests.helpers import careful_move, move_message

CHILDREN = 9
ANYONE = st.integers(0, CHILDREN - 1)
LONGEST_GAME_ROUNDS = 400


def some_move(seen, careless):
    """In a fact round the right answer. The careless know no answer to any question."""
    for own in (seen, *seen["also"]):
        if asking := (own.get("view") or {}).get("asking"):
            typed = None if careless else Question.read(asking).answer
            return move_message(seen["turn_number"], {"type": "answer", "answer": typed})
    message = careful_move(seen)
    if message and careless:
        message["move"] |= {"check": {"picked": []}, "recall": {"answer": 0}}.get(
            message["move"]["type"], {}
        )
    return message


class WholeLesson(RuleBasedStateMachine):
    def __init__(self, school_class, other_class, clock, choices):
        super().__init__()
        self.choices = choices
        self.school_class, self.other_class, self.clock = school_class, other_class, clock
        self.children = list(school_class.pupils)
        self.ids = [child.id for child in self.children]
        self.tablets = {}  # by key, the pupils who should be signed in on it
        self.stays_at = {}  # by key, the table whose page is open
        self.offline, self.took_part = set(), set()
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        self.undo.enter_context(patch("random._urandom", Random(0).randbytes))  # seeds the shuffles
        self.lesson, self.metres = None, 0

    @initialize(
        bots=st.booleans(),
        punctual=st.sampled_from([8, 5, 4, 2]),
        dealt=st.sampled_from([True, True, True, False]),
    )
    def open(self, bots, punctual, dealt):
        self.lesson = actions.open_lesson(self.school_class, bots=bots, **self.choices)
        for child in range(punctual):
            self.join(child)
        if dealt:
            self.deal()

    def sign_in(self, key, child):
        pupil = self.children[child]
        self.lesson.refresh_from_db()
        if self.lesson.ended_at or not self.school_class.pupils.filter(id=pupil.id).exists():
            return
        for pupils in self.tablets.values():
            if pupil in pupils and (len(pupils) > 1 or pupils is self.tablets.get(key)):
                pupils.remove(pupil)
        self.tablets.setdefault(key, []).append(pupil)
        devices.sign_in(key, pupil)
        self.stays_at.pop(key, None)
        self.look(key)

    def sign_out_everywhere(self, pupil):
        for pupils in self.tablets.values():
            pupils[:] = [other for other in pupils if other is not pupil]

    def look(self, key):
        """As a tablet does: it stays with a game that all its children are in, or asks anew."""
        pupils = self.tablets[key]
        if key in self.offline or not pupils:
            return None, None
        if not (table_id := self.stays_at.pop(key, None)):
            self.lesson.refresh_from_db()
            if self.lesson.ended_at:
                return None, None
            self.took_part.add(key)
            table_id = whereabouts([key], awake=[key])[key].table_id
            assert table_id == table_to_show(arrive(self.lesson.id, key), key)
            if not table_id:
                return None, None
        look = presence.look(table_id, key)
        seen = look.table_state.snapshot(look.pupil_ids)
        if len(look.pupil_ids) == len(pupils) and seen["status"] == "playing":
            self.stays_at[key] = table_id
        return table_id, seen

    def tablet(self, number):
        return list(self.tablets)[number % len(self.tablets)]

    def playing(self):
        return self.lesson.tables.filter(status="playing").order_by("id")

    @rule(child=ANYONE)
    def join(self, child):
        self.sign_in(f"tablet {len(self.tablets)}", child)

    @rule(child=ANYONE, tablet=ANYONE)
    def share(self, child, tablet):
        if 0 < len(self.tablets[key := self.tablet(tablet)]) < devices.MOST_PUPILS:
            self.sign_in(key, child)

    @rule(tablet=ANYONE)
    def drop_or_come_back(self, tablet):
        self.offline ^= {self.tablet(tablet)}

    @rule()
    def deal(self):
        actions.deal(self.lesson.id, skills_of)

    @rule(rounds=st.sampled_from([12, 3, 1]), seconds=st.sampled_from([4, 12, 65]))
    def play(self, rounds, seconds):
        for _ in range(rounds):
            for key in self.tablets:
                table_id, seen = self.look(key)
                if seen and (message := some_move(seen, careless=key.endswith(("0", "3")))):
                    reply = moves.submit(table_id, key, json.dumps(message)).reply
                    assert reply["type"] == "ack", reply
            self.clock.advance(seconds if rounds == 1 else 4)

    @rule(paused=st.booleans())
    def pause(self, paused):
        actions.set_paused(self.lesson.id, paused)

    @rule(last_game=st.booleans())
    def last_game(self, last_game):
        actions.set_last_game(self.lesson.id, last_game)

    @rule()
    def closing_round(self):
        actions.start_closing_round(self.lesson.id)

    @rule(child=ANYONE, is_on=st.booleans())
    def aid(self, child, is_on):
        with self.unseen_on_the_projector():
            helping.set_aid(self.lesson.id, self.ids[child], is_on)

    @rule(
        child=ANYONE, topic=st.sampled_from([7, 7, 4]), undo=st.sampled_from([False, False, True])
    )
    def easier_table(self, child, topic, undo):
        with self.unseen_on_the_projector():
            helping.ease(self.lesson.id, self.ids[child], topic)
            if undo:
                helping.undo_easing(self.lesson.id, self.ids[child])

    @contextmanager
    def unseen_on_the_projector(self):
        self.lesson.refresh_from_db()
        before = board_of(self.lesson, wall_of(self.lesson))
        yield
        assert board_of(self.lesson, wall_of(self.lesson)) == before

    @rule(turns=st.sampled_from([60, 1]))
    def stand_in(self, turns):
        for table in self.playing()[:1]:
            for turn in range(turns):
                ticker.stand_in(table.id, table.turn_number + turn)

    @rule(child=ANYONE, back=st.booleans())
    def move_class(self, child, back):
        target = self.school_class if back else self.other_class
        pupil = Pupil.objects.filter(id=self.children[child].id).first()
        if pupil and pupil.current_class != target:
            move_pupil(pupil, target)
            self.sign_out_everywhere(self.children[child])

    @rule(child=ANYONE)
    def erase(self, child):
        for pupil in Pupil.objects.filter(id=self.children[child].id):
            erase(pupil, self.school_class.school.staff.get())
            self.sign_out_everywhere(self.children[child])

    @rule(bell=st.integers(0, 5))
    def perhaps_end(self, bell):
        if bell == 5:
            self.end()

    def end(self):
        actions.end(self.lesson.id)
        for key in self.took_part:
            self.tablets[key].clear()
        assert not SignIn.objects.filter(device__in=self.took_part).exists()
        assert not self.playing().exists()
        assert not self.lesson.tables.filter(paused=True).exists()

    @invariant()
    def no_tablet_is_sent_what_is_not_its_childs(self):
        self.lesson.refresh_from_db()
        for table in self.playing():
            record = record_of(table)
            game = replay(record).end
            for key, pupils in self.tablets.items():
                ids = {pupil.id for pupil in pupils}
                own = {n: seat for n, seat in enumerate(record["seats"]) if ids & set(seat)}
                loaded = LoadedTable.read(table.id, key)
                seen = TableState.of(loaded).snapshot(loaded.own_ids)
                parts = [seen, *seen["also"]] if seen else []
                assert [part["seat"] for part in parts] == list(own)
                for part in parts:
                    view = None if self.lesson.paused else game.view(part["seat"])
                    assert part.get("view") == view
                    if question := part.get("question"):
                        assert own[part["seat"]][question["member"]] in ids

    @invariant()
    def each_child_has_one_seat_and_a_team_only_if_the_teacher_chose_teams(self):
        seats = [list(filter(None, s)) for t in self.playing() for s in record_of(t)["seats"]]
        seated = [pupil for seat in seats for pupil in seat]
        assert len(seated) == len(set(seated))
        assert all(len(seat) <= (1 if self.lesson.teams == Teams.NONE else 6) for seat in seats)

    @invariant()
    def the_written_out_statements_agree_with_the_models(self):
        self.lesson.refresh_from_db()
        here = {row.pupil.given for row in attendance.present(self.lesson)}
        assert {child.name for child in wall_of(self.lesson).here} == here

    @invariant()
    def the_news_names_nobody_and_a_closing_round_is_asked_once(self):
        self.lesson.refresh_from_db()
        news = json.dumps(news_of(self.lesson, wall_of(self.lesson)))
        assert not [pupil_id for pupil_id in self.ids if pupil_id in news]
        if since := self.lesson.closing_at:
            assert len(self.lesson.closing_facts) == today.CLOSING_FACTS
            assert not self.playing().filter(started_at__lt=since).exists()
            places = Place.objects.filter(table__started_at__gte=since, pupil__isnull=False)
            assert places.count() == places.values("pupil").distinct().count()

    @invariant()
    def the_robot_never_gains_ground(self):
        before, self.metres = self.metres, wall_of(self.lesson).pushed.metres
        assert self.metres >= before

    def teardown(self):
        with self.undo:
            if self.lesson:
                self.every_game_can_finish()

    def awaited(self):
        if not self.lesson.purpose:
            return self.playing().exists()
        here = [pupil for pupils in self.tablets.values() for pupil in pupils]
        return self.playing().filter(places__pupil__in=here).exists()

    def every_game_can_finish(self):
        self.pause(False)
        self.last_game(True)
        self.lesson.refresh_from_db()
        if self.lesson.purpose:  # a fact round keeps for children who are away
            self.offline.clear()
        for _ in range(LONGEST_GAME_ROUNDS):
            self.play(rounds=1, seconds=12)
            if not self.awaited():
                break
        assert not self.awaited()
        if self.playing().exists():
            self.end()
        assert wall_of(self.lesson).all_finished
        assert not Pin.objects.exists()
        self.end()


GAMES_PLAYED = {
    "multiples": {"game": "multiples", "topics": [5, 7], "options": {}, "seating": "group"},
    "stars": {"game": "multiples", "topics": [7], "options": {"stars": True}},
    "tens": {"game": "tens", "topics": [4], "options": {}},
}


@pytest.mark.parametrize(
    ("game", "teams"),
    [
        ("multiples", Teams.NONE),
        ("stars", Teams.TWOS),
        ("tens", Teams.NONE),
        pytest.param("multiples", Teams.TWOS, marks=pytest.mark.exhaustive),
        pytest.param("stars", Teams.NONE, marks=pytest.mark.exhaustive),
        pytest.param("tens", Teams.TWOS, marks=pytest.mark.exhaustive),
    ],
)
@pytest.mark.slow
def test_every_game_finishes_and_no_hand_is_leaked(room, owner, clock, game, teams):
    run_lessons(room, owner, clock, {**GAMES_PLAYED[game], "teams": teams})


@pytest.mark.exhaustive
def test_a_lesson_by_turns_does_too(room, owner, clock):
    run_lessons(room, owner, clock, {**GAMES_PLAYED["stars"], "by_turns": True})


@pytest.mark.slow
def test_a_placement_lesson_does_too(room, owner, clock):
    run_lessons(room, owner, clock, placement_choices())


def run_lessons(room, owner, clock, choices):
    children = room.enrol(CHILDREN)
    for name, members in {"A": children[:3], "B": children[3:8]}.items():
        create_group(room.school_class, name, members)
    other_class = create_class(owner, "5b", [])
    examples = int(os.environ.get("LESSON_EXAMPLES", "3"))
    run_state_machine_as_test(
        lambda: WholeLesson(room.school_class, other_class, clock, choices),
        # Shrinking a failure would take many minutes.
        settings=settings(max_examples=examples, stateful_step_count=25, phases=[Phase.generate]),
    )
