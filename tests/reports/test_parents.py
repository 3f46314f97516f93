from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from games.progress.models import Summary
from tests.helpers import play_out, run_jobs


def report(teacher, pupil):
    response = teacher.get(reverse("teacher:report", args=[pupil.id]))
    (page,) = PdfReader(BytesIO(response.content)).pages
    return " ".join(page.extract_text().split())


@pytest.fixture
def summary(players, ana):
    play_out(players)
    run_jobs()
    return Summary.objects.get(pupil=ana)


def test_the_report_has_the_childs_figures_and_no_classmate(teacher, ana, summary):
    text, choices = report(teacher, ana), summary.figures["choices"]
    assert "Ana has played 1 game " in text
    assert f"{choices} of {choices}" in text
    assert "Okafor" not in text


@pytest.mark.parametrize(("days", "stated"), [(1, False), (2, True)])
def test_a_level_is_stated_only_if_play_spans_two_days(teacher, ana, summary, days, stated):
    Summary.objects.update(figures=summary.figures | {"level": "secure", "level_days": days})
    assert ("Secure" in report(teacher, ana)) is stated


def test_a_child_who_never_played_gets_a_sensible_page(teacher, ana):
    assert "has not played" in report(teacher, ana)


def test_every_multiple_and_the_longest_names_fit_one_page(teacher, ana, summary):
    for multiple in set(range(2, 21)) - {3}:
        Summary.objects.create(pupil=ana, game="multiples", topic=multiple, figures=summary.figures)
    ana.given = ana.family = ("Wolfeschlegel " * 8)[:100]
    ana.save()
    assert "19 games" in report(teacher, ana)


@pytest.mark.parametrize("name", ["Řehoř Šťastný", "Nguyễn", "Ївга", '#panic("x") *a* $b$ \\'])
def test_names_print_as_written(teacher, ana, name):
    ana.given = name
    ana.save()
    assert name in report(teacher, ana)


@pytest.mark.parametrize("name", ["ليلى", "\U00013000", '../"a";b'])
def test_no_name_fails_the_report_or_its_file_name(teacher, ana, name):
    ana.given = name
    ana.save()
    assert "has not played" in report(teacher, ana)
    header = teacher.get(reverse("teacher:report", args=[ana.id]))["Content-Disposition"]
    assert "/" not in header
    assert header.count(";") == 1
