"""Each week a child chooses a present from three."""

import re

import pytest
from django.conf import settings
from django.urls import reverse

from games.path import parcels, presents
from games.path.awards import Shelf
from games.path.goal import Effort
from games.path.models import Award
from games.personal_data import erasure, export, merging
from tests.helpers import Player, play_out, seat_together
from tests.path.conftest import days_pass

OPEN = reverse("pupil:parcel")


def practise_a_week(pupil):
    parcels.hand_out(Shelf(pupil), Effort(today=0, this_week=3))


def choices_on(page):
    """What each button of the page's first parcel sends."""
    form = re.search(r'<form class="parcel".*?</form>', page.text, re.DOTALL)
    hidden = dict(re.findall(r'name="(pupil|parcel)" value="(.*?)"', form[0] if form else ""))
    names = re.findall(r'name="present" value="(.*?)"', form[0] if form else "")
    return [hidden | {"present": name} for name in names]


def chosen_by(pupil):
    return [present.name for present in presents.owned(Shelf(pupil)) if present in presents.WEEKLY]


def test_three_games_in_a_week_earn_one_parcel(child, ana):
    def parcels_after(games):
        for _game in range(games):
            child.start(reverse("pupil:round"), purpose="fix", facts="6x7")
            child.finish()
        return len(parcels.unopened(Shelf(ana)))

    assert [parcels_after(2), parcels_after(1), parcels_after(1)] == [0, 1, 1]


def test_the_same_three_are_offered_until_one_is_chosen_and_then_it_is_used(child, ana):
    practise_a_week(ana)
    presents.choose(Shelf(ana), "no-hat")
    offered = choices_on(child.home())
    assert [choice["present"] for choice in offered] == ["duckling", "party-hat", "back-waves"]
    assert choices_on(child.home()) == offered
    assert choices_on(child.client.get(reverse("pupil:presents"))) == offered
    child.client.post(OPEN, offered[1])
    page = child.home()
    assert ("For you: Party hat" in page.text, choices_on(page)) == (True, [])
    assert page.context["today"].outfit.hat.name == "party-hat"
    practise_a_week(ana)
    assert choices_on(child.home()) == []


def test_parcels_wait_and_a_second_tap_does_not_open_the_next(child, ana):
    for _week in range(2):
        practise_a_week(ana)
        days_pass(21)
    first = choices_on(child.home())
    for choice in (first[0], *first):
        child.client.post(OPEN, choice)
    second = choices_on(child.home())
    assert {c["present"] for c in first}.isdisjoint(c["present"] for c in second)
    child.client.post(OPEN, second[2] | {"parcel": first[0]["parcel"]})
    assert chosen_by(ana) == ["duckling"]
    child.client.post(OPEN, second[2])
    assert chosen_by(ana) == ["duckling", "back-paws"]


@pytest.mark.parametrize("wrong", [{"present": "dragon"}, {"parcel": "\0"}, {"pupil": "\0"}])
def test_what_is_not_on_offer_leaves_the_parcel_shut(child, ana, wrong):
    practise_a_week(ana)
    offered = choices_on(child.home())
    assert child.client.post(OPEN, offered[0] | wrong).url == reverse("pupil:home")
    assert (choices_on(child.home()), chosen_by(ana)) == (offered, [])


def test_a_present_that_came_without_a_choice_stays_and_counts_for_its_week(child, ana):
    Shelf(ana).add(["present/duckling"])
    practise_a_week(ana)
    assert choices_on(child.home()) == []
    days_pass(7)
    practise_a_week(ana)
    assert "duckling" not in [choice["present"] for choice in choices_on(child.home())]
    assert chosen_by(ana) == ["duckling"]


def test_on_a_shared_tablet_a_child_chooses_at_the_end_of_a_game(assignment, pupils):
    ana, bo, cy = pupils[:3]
    players = seat_together(assignment, [Player(ana), Player(bo)])
    play_out(players)
    practise_a_week(bo)
    tablet = Player(ana, bo).client
    choice = choices_on(tablet.post(reverse("pupil:ending", args=[players[0].table_id])))[0]
    Player(cy).client.post(OPEN, choice)
    assert chosen_by(bo) == []
    assert "For you: Duckling" in tablet.post(OPEN, choice | {"at_table": ""}).text
    assert (chosen_by(ana), chosen_by(bo)) == ([], ["duckling"])


def test_there_is_a_drawn_present_for_every_week_of_a_school_year(ana):
    today = ana.school.today()
    weeks = tuple(today.fromordinal(today.toordinal() - 7 * week) for week in range(41, 0, -1))
    parcels.hand_out(Shelf(ana), Effort(0, 0, weeks))
    offered = []
    while offer := parcels.offer_on(Shelf(ana)):
        offered.append(len(offer.presents))
        parcels.open_parcel(ana, offer.parcel, offer.presents[0].name)
    assert (offered, ana.awards.count()) == ([3] * 38 + [2, 1], 40)
    backs = (settings.PACKAGE_DIR / "static/css/backs.css").read_text()
    for present in presents.BY_AWARD.values():
        assert (settings.PACKAGE_DIR / "static" / present.file).exists()
        assert present.kind != "back" or f".{present.picture} " in backs


def test_parcels_and_choices_are_merged_exported_and_erased(owner, pupils):
    kept, double = pupils[:2]
    for _week in range(2):
        days_pass(7)
        practise_a_week(double)
    first, second = parcels.unopened(Shelf(double))
    parcels.open_parcel(double, first, "party-hat")
    merging.merge(kept, double, owner)
    exported = [award["name"] for award in export.data_of(kept, owner)["awards"]]
    assert exported == [second, "present/party-hat"]
    erasure.erase(kept, owner)
    assert not Award.objects.exists()
