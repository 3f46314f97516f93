import re
import zipfile
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from itertools import product
from math import prod

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from accounts.classes.actions import add_pupils
from accounts.classes.rosters.roster import Entry
from games.catalogue.multiples.families import way_over
from games.facts.bridges import Bridge
from games.progress.scope import EVERYTHING, Scope
from games.reports import files, parents
from games.reports.models import ClassFile, ParentLink
from games.retention import expiry
from games.spec.metrics import Kind
from games.spec.registry import GAMES
from tests.helpers import browser_of, run_jobs
from tests.path.conftest import knows
from tests.reports.playing import play, printed, text_of


def prepare(teacher, pupil, language="en", note=""):
    teacher.post(reverse("teacher:note", args=[pupil.id]), {"text": note})
    teacher.post(reverse("teacher:prepare_report", args=[pupil.id]), {"language": language})


def after(pupil, games, *subject, days=(1, 0), **how):
    for seed in range(games):
        play(pupil, *subject, seed=seed, days_ago=days[seed * len(days) // games], **how)
    run_jobs()


def test_it_opens_with_what_the_child_knows_is_learning_and_is_aiming_for(teacher, ana):
    knows(ana, 2, recall="by_heart")
    knows(ana, 5, recall="worked_out")
    knows(ana, 3, is_proven=False)
    knows(ana, 7, "developing", known=7)
    assert (
        "Knows The 5 times table. By heart: the 2 times table. "
        "Is learning The 3 and 7 times tables. Is aiming for The 10 times table, which comes next."
    ) in printed(teacher, ana)


def test_one_good_day_is_not_called_knowing(teacher, ana):
    after(ana, 6, "multiples", 5, days=(0,))
    assert "Knows Too early to say." in printed(teacher, ana)


def test_a_note_keeps_its_lines_and_its_author_whoever_prints_it(teacher, colleague, ana):
    ana.current_class.teachers.add(colleague)
    prepare(teacher, ana, note="Well *done*\r\n#1")
    response = browser_of(colleague).get(reverse("teacher:report", args=[ana.id]))
    text = PdfReader(BytesIO(response.content)).pages[0].extract_text()
    assert "From Ms Vale\nWell *done*\n#1" in text
    assert "Okafor" not in text


def test_a_child_who_plays_at_chance_is_not_flattered(teacher, ana):
    after(ana, 8, skill=0.02)
    text = printed(teacher, ana)
    assert "Needs help" in text
    assert "Is learning The 7 times table." in text
    assert not re.search(r"\d of \d|%", text)


@pytest.mark.parametrize(
    ("days", "level"), [((0,), "Secure (provisional: one day’s play) 10"), ((1, 0), "Secure 10")]
)
def test_a_level_is_provisional_until_play_spans_two_days(teacher, ana, days, level):
    after(ana, 10, "multiples", 5, days=days)
    assert level in printed(teacher, ana)


def test_a_child_who_has_not_played_gets_a_sensible_page(teacher, ana):
    text = printed(teacher, ana)
    assert "Ana has not played yet" in text
    assert "no fact has been found that needs extra practice" in text
    assert ("win the cards of the 2 times table" in text, "dodge" in text) == (True, False)


@pytest.mark.parametrize("scope", [{"setting": "class"}, {"period": "7d"}])
def test_games_that_a_report_leaves_out_are_not_denied(teacher, ana, scope):
    after(ana, 2, setting="home", days=(20,))
    text = printed(teacher, ana, **scope)
    assert "Ana played 2 more games" in text
    assert "has not played" not in text


def test_a_short_period_does_not_make_a_child_forget(teacher, ana):
    after(ana, 10, "multiples", 5, days=(40, 39))
    after(ana, 1, "multiples", 5)
    assert re.search("Secure(, by heart)? 1 game", printed(teacher, ana, period="7d"))


def test_a_child_who_always_has_an_aid_still_sees_progress(teacher, ana):
    after(ana, 3, "multiples", 3, how="aided", skill=0.02, days=(14,))
    after(ana, 3, "multiples", 3, how="aided", days=(0,))
    tally = r"(\d+) of (\d+) right \(guessing gives \d+\)"
    said = rf"6 games · 6 with an aid: .* at first {tally}, lately {tally}"
    right_then, of_then, right_now, of_now = map(
        int, re.search(said, printed(teacher, ana)).groups()
    )
    assert right_then / of_then < right_now / of_now


def test_a_set_that_was_missed_in_tens_is_no_success():
    figures = replace(GAMES["tens"].metrics.count(5, [], 10), lays=8, sets_held=24, missed=16)
    own = GAMES["tens"].for_families.choices(figures)[Kind.OWN]
    assert (own.count, own.mistakes) == (24, 16)


def test_the_map_shows_then_and_now_and_the_facts_to_practise_are_missed_ones(teacher, ana):
    after(ana, 8, "multiples", 2, skill=0.02, days=(60,))
    weak = parents.report_on(ana, EVERYTHING)
    (row,) = weak.fact_map.rows
    known = {cell.text for cell in row.now if cell.state in ("known", "by_heart")}
    assert known.isdisjoint(way.fact.split()[-1] for way in weak.at_home.facts)

    after(ana, 12, "multiples", 2)
    fact_map = parents.report_on(ana, EVERYTHING).fact_map
    assert fact_map.rows[0].then == row.now
    assert int(fact_map.now.text.split()[0]) > int(fact_map.then.text.split()[0])


def test_a_child_who_has_not_played_since_has_lost_nothing(teacher, ana):
    for table in (3, 4, 7, 8):
        after(ana, 3, "multiples", table, skill=0.7, days=(60,))
    assert all(row.then == row.now for row in parents.report_on(ana, EVERYTHING).fact_map.rows)


def test_a_report_on_past_dates_knows_nothing_of_later_play(teacher, ana):
    after(ana, 8, skill=0.02, days=(61, 60))
    before = parents.report_on(ana, EVERYTHING).fact_map.rows
    after(ana, 10)
    after(ana, 1, "multiples", 3)
    today = ana.school.today()
    past = Scope(dates=(today - timedelta(days=70), today - timedelta(days=30)))
    rows = parents.report_on(ana, past).fact_map.rows
    assert [(row.now, row.level) for row in rows] == [(row.now, row.level) for row in before]


def test_every_way_to_work_out_a_fact_adds_up():
    for table, start, goal in product(range(2, 21), range(13), range(2, 13)):
        way = way_over(Bridge(table, start, goal))
        first, then = (re.search(r"(\d.*) = (\d+)", step) for step in way.steps)
        then = then.groups()
        if first:
            assert prod(map(int, first[1].split(" × "))) == int(first[2]) == int(then[0].split()[0])
        else:
            assert way.steps[0].endswith(f"the same as {table} × {goal}.")
        terms = re.findall(r"-?\d+", then[0].replace("− ", "-"))
        assert sum(map(int, terms)) == int(then[1]) == goal * table


@pytest.mark.parametrize(("language", "words"), [("nl", "De tafel van 7"), ("cs", "Násobilka 7")])
def test_it_is_in_the_familys_language(teacher, ana, language, words):
    after(ana, 2, days=(20, 0), how="aided")
    prepare(teacher, ana, language)
    text = printed(teacher, ana, setting="class")
    assert words in text
    assert not re.search(r"\b(the|and|with|cards?|games?|facts?)\b", text, re.IGNORECASE)


@pytest.mark.parametrize("language", ["en", "nl", "cs"])
def test_every_multiple_and_the_longest_texts_fit_one_page(teacher, ana, language):
    for multiple in range(2, 21):
        play(ana, "multiples", multiple, how="aided halfway", days_ago=multiple)
    run_jobs()
    ana.given = ana.family = ("Wolfeschlegel " * 8)[:100]
    ana.save()
    prepare(teacher, ana, language, note="a\n" * 7 + "W" * 580 + " End.")
    text = printed(teacher, ana)
    assert all(each in text for each in ("End.", " 190 "))


@pytest.mark.parametrize("name", ["Řehoř Šťastný", "Nguyễn", "Ївга", '#panic("x") *a* $b$ \\'])
def test_names_print_as_written_in_a_tagged_pdf(teacher, ana, name):
    ana.given = name
    ana.save()
    pdf = PdfReader(BytesIO(teacher.get(reverse("teacher:report", args=[ana.id])).content))
    assert name in text_of(pdf.pages[0])
    assert b"pdfuaid" in pdf.root_object["/Metadata"].get_data()  # refused if a letter is missing


def order(teacher, school_class, kind):
    return teacher.post(reverse("teacher:order_file", args=[school_class.id]), {"kind": kind}).url


def test_no_name_fails_the_classs_reports(teacher, school_class):
    names = ["ليلى", "\U0010fffd\U00013000", '../"a";b', "Ed", "Ed"]
    add_pupils(school_class, [Entry(name, "") for name in names])
    to_print, zipped = (
        order(teacher, school_class, kind) for kind in ("reports_pdf", "reports_zip")
    )
    assert "<progress" in teacher.get(to_print).text
    run_jobs()
    pdf = PdfReader(BytesIO(teacher.get(f"{to_print}?download").content))
    assert (len(pdf.pages), "/StructTreeRoot" in pdf.root_object) == (9, True)
    entries = zipfile.ZipFile(BytesIO(teacher.get(f"{zipped}?download").content)).namelist()
    assert len(set(entries)) == 9
    assert not any("/" in entry for entry in entries)


def test_a_job_whose_worker_died_is_taken_up_again_but_not_for_ever(teacher, school_class):
    page = order(teacher, school_class, "reports_pdf")
    assert order(teacher, school_class, "reports_pdf") == page
    ClassFile.objects.update(attempts=1, due_at=timezone.now() + files.LEASE)
    assert files.due() == []
    ClassFile.objects.update(due_at=timezone.now())
    run_jobs()
    assert "?download" in teacher.get(page).text
    ClassFile.objects.update(attempts=3, due_at=timezone.now())
    run_jobs()
    assert "could not be made" in teacher.get(page).text


@pytest.fixture
def link(teacher, ana, settings):
    settings.HTTPS, settings.PUBLIC_URL = True, "https://school.test"
    address = teacher.post(reverse("teacher:report_link", args=[ana.id]), follow=True).context[
        "address"
    ]
    return address.removeprefix("https://school.test")


def test_a_link_opens_one_frozen_report_privately(client, teacher, ana, link):
    prepare(teacher, ana, note="Written later")
    response = client.get(link)
    assert "Written later" not in text_of(PdfReader(BytesIO(response.content)).pages[0])
    assert (response["Referrer-Policy"], response["X-Robots-Tag"]) == ("no-referrer", "noindex")
    assert "no-store" in response["Cache-Control"]
    assert link.split("/")[2] not in str(list(ParentLink.objects.values()))


def test_a_link_can_be_withdrawn(client, teacher, ana, link):
    teacher.post(reverse("teacher:report_link", args=[ana.id]), {"withdraw": ""})
    assert client.get(link).status_code == 404


def test_links_and_files_expire_and_are_purged(client, teacher, school_class, link):
    order(teacher, school_class, "reports_pdf")
    assert client.get(link).status_code == 200
    ParentLink.objects.update(expires_at=F("expires_at") - timedelta(days=30, minutes=1))
    ClassFile.objects.update(created_at=F("created_at") - timedelta(days=1, minutes=1))
    assert client.get(link).status_code == 404
    expiry.delete_expired()
    assert ParentLink.objects.count() + ClassFile.objects.count() == 0


def test_without_a_public_https_address_there_is_no_link_and_the_page_says_why(teacher, ana):
    page = teacher.post(reverse("teacher:report_link", args=[ana.id]), follow=True)
    assert "no public HTTPS address" in page.text
    assert not ParentLink.objects.exists()
