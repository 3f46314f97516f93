import pytest
from django.urls import reverse

from games.personal_data import merging
from games.personal_data.export import data_of
from games.reports.models import Note
from tests.helpers import browser_of


def write(browser, pupil, text, seen=""):
    return browser.post(reverse("teacher:note", args=[pupil.id]), {"text": text, "seen": seen})


@pytest.fixture
def co_teacher(school_class, colleague):
    school_class.teachers.add(colleague)
    return browser_of(colleague)


def test_a_note_keeps_its_lines_and_is_on_the_classs_page(teacher, school_class, ana):
    answer = write(teacher, ana, " Well  done,\r\n\r\n</textarea>Ana\x07 ").json()
    assert answer["text"] == "Well done,\n\n</textarea>Ana"
    page = teacher.get(reverse("teacher:reports", args=[school_class.id])).text
    assert "Well done,\n\n&lt;/textarea&gt;Ana</textarea>" in page
    assert page.count("<textarea") == 4


@pytest.mark.parametrize("text", ["a" * 601, "a\n" * 9])
def test_a_note_over_the_limit_is_refused_and_the_last_one_stays(teacher, ana, text):
    longest = "\r\n".join(["a" * 74] * 7 + ["a" * 75])
    stored = write(teacher, ana, longest).json()["text"]
    refusal = write(teacher, ana, text, seen=longest)
    assert "at most 600 letters on 8 lines" in refusal.json()["message"]
    assert (refusal.status_code, Note.objects.get().text) == (400, stored)


@pytest.mark.parametrize("text", ["Mine.", ""])
def test_words_that_the_writer_has_not_seen_are_never_replaced(teacher, co_teacher, ana, text):
    write(co_teacher, ana, "His.")
    clash = write(teacher, ana, text)
    assert clash.status_code == 409
    assert (clash.json()["text"], clash.json()["signature"]) == ("His.", "From Mr Ash")
    assert write(teacher, ana, text, seen="His.").json()["text"] == text


def test_a_save_whose_answer_was_lost_can_be_sent_again(teacher, ana):
    assert [write(teacher, ana, "Once.").status_code for _try in range(2)] == [200, 200]


@pytest.mark.parametrize(
    ("text", "signature"),
    [
        ("Ana works hard.", "From Mr Ash"),
        ("Ana works very hard.", "From Mr Ash and Ms Vale"),
        ("Ana is a joy.", "From Ms Vale"),
    ],
)
def test_a_note_is_signed_by_those_whose_words_it_holds(teacher, co_teacher, ana, text, signature):
    write(co_teacher, ana, "Ana works hard.")
    assert write(teacher, ana, text, seen="Ana works hard.").json()["signature"] == signature


def test_signatures_follow_a_merge_and_its_undoing(teacher, co_teacher, owner, pupils):
    ana, bo = pupils[:2]
    write(teacher, ana, "Hers.")
    write(co_teacher, bo, "His.")

    def authors():
        ana.refresh_from_db()
        return data_of(ana, owner)["note_authors"]

    merging.merge(ana, bo, owner)
    assert authors() == ["Mr Ash", "Ms Vale"]
    merging.undo(ana, bo.id, owner)
    assert authors() == ["Ms Vale"]
