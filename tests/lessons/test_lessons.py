from datetime import timedelta

from django.urls import reverse

from games.lessons import dealer
from games.lessons.models import Attendance, Lesson
from games.play.export import record_of
from games.play.models import Event, Table
from tests.helpers import Player, everything_stored, pass_time, play_out, tick
from tests.teacher.knowing import knows


def wait(players, seconds):
    for _ in range(seconds // 7):
        pass_time(7)
        for player in players:
            if player.check_in().table_id:
                player.snapshot()
        for lesson_id in dealer.lessons_due():
            for desk_id in dealer.advance(lesson_id):
                dealer.deal_if_ready(lesson_id, desk_id)
    for player in players:
        player.check_in()


def by_seat(players):
    return sorted(players, key=lambda player: player.snapshot()["seat"])


def test_only_those_present_are_seated_and_bots_fill_the_gaps(room, pupils):
    room.open()
    Player(pupils[2]).check_in()
    pass_time(30)
    first, _ = room.start(pupils[:2])
    assert sorted(map(len, record_of(first.table)["seats"])) == [0, 0, 1, 1]
    assert (first.table.setting, Table.objects.count()) == ("class", 1)
    assert {child.name for child in room.page("wall").context["wall"].missing} == {"Cy", "Di"}


def test_the_teacher_can_do_without_bots(room, pupils):
    assert room.start(pupils[:3], bots="")[0].table.seats == 3


def test_dealing_to_nobody_says_so_and_dealing_twice_deals_once(room, pupils):
    room.open()
    room.do("deal")
    assert "Nobody has signed in" in room.page("wall").text
    room.start(pupils)
    room.do("deal")
    assert (Lesson.objects.count(), Table.objects.count()) == (1, 1)


def test_by_level_the_weaker_table_gets_the_easier_multiple(room):
    pupils = room.enrol(8)
    for index, pupil in enumerate(pupils):
        knows(pupil, 3, lacks=() if index % 2 else range(3, 10))
    players = room.start(pupils, seating="level", multiple=[7, 5])
    assert [player.table.topic for player in players] == [5, 7] * 4


def test_by_hand_she_chooses_tables_and_multiples(room, pupils):
    players = room.start(pupils, seating="hand")
    assert not Table.objects.exists()
    plan = {f"table_{pupil.id}": 1 + index % 2 for index, pupil in enumerate(pupils)}
    room.teacher.post(reverse("teacher:seating", args=[room.lesson.id]), plan | {"topic_2": 9})
    assert [player.check_in().table.topic for player in players] == [7, 9, 7, 9]


def test_the_next_game_is_dealt_by_itself_with_new_seats(room, pupils):
    players = by_seat(room.start(pupils))
    play_out(players)
    wait(players, 21)
    assert Table.objects.count() == 2
    assert all(old is not new for old, new in zip(players, by_seat(players), strict=True))


def test_after_the_last_game_no_more_are_dealt_until_she_allows_it(room, pupils):
    players = room.start(pupils)
    room.do("last_game")
    play_out(players)
    wait(players, 35)
    assert Table.objects.count() == 1
    assert "Every table has finished" in room.page("wall").text
    room.do("more_games")
    wait(players, 7)
    assert Table.objects.count() == 2


def test_a_latecomer_takes_over_a_bots_seat(room, pupils):
    players = room.start(pupils[:3])
    late = Player(pupils[3]).check_in()
    assert late.table_id == players[0].table_id
    assert sorted(map(len, record_of(late.table)["seats"])) == [1, 1, 1, 1]


def test_with_no_bots_seat_a_latecomer_plays_bots_until_the_next_game(room):
    *punctual, last = room.enrol(5)
    players = room.start(punctual)
    late = Player(last).check_in()
    meanwhile = late.table_id
    assert meanwhile not in (None, players[0].table_id)
    play_out(players)
    wait([*players, late], 21)
    assert (late.table_id, late.table.seats) == (players[0].table_id, 5)
    assert Table.objects.get(id=meanwhile).status == "stopped"


def test_a_pause_hides_all_cards_stops_the_bots_and_flags_the_next_move(room, pupils):
    players = by_seat(room.start(pupils))
    room.do("pause")
    assert "view" not in players[0].snapshot()
    assert players[0].play(1)["reason"] == "paused"
    wait(players[1:], 140)
    assert tick() == []
    room.do("resume")
    players[0].play(1)
    assert Event.objects.get().interrupted


def test_a_stall_shows_on_the_wall_and_a_bot_plays_only_that_turn(room, pupils):
    players = by_seat(room.start(pupils))
    wait(players, 35)
    assert "stuck" not in room.page("wall").text
    wait(players[:3], 21)
    seats = room.page("wall").context["wall"].tables[0].seats
    assert [(s.stuck, s.offline) for s in seats[::3]] == [(True, False), (False, True)]
    for _ in range(2):
        room.teacher.post(
            reverse("teacher:stand_in", args=[room.lesson.id, players[0].table_id, 0])
        )
    assert list(Event.objects.values_list("seat", "by")) == [(0, "bot")]


def test_ending_stops_games_signs_tablets_out_and_keeps_no_register(room, pupils):
    players = by_seat(room.start(pupils))
    players[0].play(1)
    room.do("end")
    record = record_of(players[0].table)
    assert (record["status"], len(record["events"])) == ("stopped", 1)
    assert players[0].client.get(reverse("pupil:home")).url == reverse("accounts:card")
    assert not Attendance.objects.exists()
    before = everything_stored()
    for action in ("deal", "pause", "end"):
        room.do(action)
    assert everything_stored() == before


def test_a_forgotten_lesson_ends_after_two_hours(room, pupils):
    room.start(pupils)
    Lesson.objects.update(opened_at=room.lesson.opened_at - timedelta(hours=2))
    wait([], 7)
    assert room.lesson.ended_at


def test_same_as_last_time_repeats_every_choice(room):
    room.open(game="tens", hand_size=4, deals=2, teams="twos")
    room.do("end")
    room.open(again="")
    again = room.lesson
    assert (again.ended_at, again.topics, again.options) == (None, [4], {"deals": 2})
    assert again.teams == "twos"


def test_a_tens_lesson_sizes_the_decks_to_each_table(room):
    player, *_ = room.start(room.enrol(5), game="tens", hand_size=7)
    assert player.table.options == {"hand_size": 7, "decks": 3, "deals": 1}


def test_the_summary_names_who_is_weak_in_what_was_played(room, pupils):
    ana, bo, cy, _di = pupils
    knows(ana, 7, lacks=(6, 7, 8, 9))
    knows(bo, 7)
    knows(cy, 7)
    knows(cy, 8, lacks=(6, 8, 9, 4))
    room.start(pupils)
    room.do("end")
    assert [advice.pupil for advice, _need in room.page("wall").context["needs"]] == [ana]
