import re
import zipfile
from datetime import timedelta
from io import BytesIO

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from accounts.classes.actions import add_pupils
from accounts.classes.rosters.roster import Entry
from games.progress.models import Figures
from games.reports import files
from games.reports.models import ClassFile, ParentLink
from games.retention import expiry
from tests.helpers import run_jobs, store_figures


def text_of(page):
    return " ".join(page.extract_text().split())


def report(teacher, pupil, **query):
    response = teacher.get(reverse("teacher:report", args=[pupil.id]), query)
    (page,) = PdfReader(BytesIO(response.content)).pages
    return text_of(page)


def prepare(teacher, pupil, language="en", note=""):
    url = reverse("teacher:prepare_report", args=[pupil.id])
    return teacher.post(url, {"language": language, "note": note})


def test_the_report_has_the_childs_figures_the_note_and_no_classmate(teacher, ana, figures):
    prepare(teacher, ana, note="Well *done* #1")
    text = report(teacher, ana)
    assert "Ana has practised arithmetic in 1 card game." in text
    assert "From Ms Vale Well *done* #1" in text
    assert "Okafor" not in text


@pytest.mark.parametrize(("days", "stated"), [(1, False), (2, True)])
def test_a_level_is_stated_only_if_play_spans_two_days(teacher, ana, figures, days, stated):
    store_figures(ana, 3, figures | {"level": "secure", "level_days": days})
    assert ("Secure" in report(teacher, ana)) is stated


def test_a_child_who_did_not_play_in_the_period_gets_a_sensible_page(teacher, ana, figures):
    text = report(teacher, ana, setting="home")
    assert "has not played" in text
    assert "Play it at home" in text


def test_a_child_who_always_has_an_aid_still_sees_progress(teacher, ana, figures):
    aided = {"games": 4, "choices": 20, "errors": 5, "error_rate": 0.25, "chance_rate": 0.4}
    play = figures | {"games": 0, "aided": aided}
    store_figures(ana, 3, play)
    Figures.objects.update(weeks=[play | {"week": day} for day in ("2026-09-07", "2026-09-14")])
    text = report(teacher, ana)
    assert "15 of 20 With an aid" in text
    assert "Week by week" in text


@pytest.mark.parametrize(
    ("language", "words"), [("nl", "Speel het thuis"), ("cs", "má za sebou 1 karetní hru")]
)
def test_it_is_in_the_familys_language(teacher, ana, figures, language, words):
    prepare(teacher, ana, language)
    text = report(teacher, ana)
    assert words in text
    assert not re.search(r"\b(the|and|with|cards?|games?)\b", text, re.IGNORECASE)


@pytest.mark.parametrize("language", ["en", "nl", "cs"])
def test_every_multiple_a_chart_and_the_longest_texts_fit_one_page(teacher, ana, figures, language):
    for multiple in range(2, 21):
        store_figures(ana, multiple, figures | {"choices": 9})
    week = figures | {"choices": 9}
    Figures.objects.update(weeks=[week | {"week": day} for day in ("2026-09-07", "2026-09-14")])
    ana.given = ana.family = ("Wolfeschlegel " * 8)[:100]
    ana.save()
    prepare(teacher, ana, language, note="WWWW " * 120)
    assert " 19 " in report(teacher, ana)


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
