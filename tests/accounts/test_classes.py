import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts import cards
from accounts.models import Pupil, SchoolClass
from accounts.names import short_names
from accounts.pasted_names import read_names


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Poppy\r\n\r\n  Alfie ", [("Poppy", ""), ("Alfie", "")]),
        ("Jip van 't\u00a0 Veld", [("Jip", "van 't Veld")]),
        ("1.\tElsie Thornby\n2) Cal O'Dwyer", [("Elsie", "Thornby"), ("Cal", "O'Dwyer")]),
        ("De Souza, Lily Mae", [("Lily Mae", "De Souza")]),
        ("Lily Mae\tDe Souza", [("Lily Mae", "De Souza")]),
        ("Last name\tFirst name\nAkhtar\tSana", [("Sana", "Akhtar")]),
        ("\ufeffS\u030ca\u0301rka", [("Šárka", "")]),
    ],
)
def test_pasted_names_are_read_as_a_teacher_means_them(pasted, names):
    assert read_names(pasted) == names


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "no names"),
        ("Ana\nBo\t12-03-2017", "Line 2 holds more"),
        ("Ana, Bo, Cy", "Line 1 holds more"),
        ("x" * 101, "line 1 is longer"),
        ("Ana\n" * 201, "201 names"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(ValidationError) as refusal:
        read_names(pasted)
    assert cause in refusal.value.messages[0]


def test_a_refused_list_stays_in_the_form(teacher):
    page = teacher.post(reverse("accounts:new_class"), {"name": "5b", "names": "Ana\nBo;Cy"})
    assert "Ana\nBo;Cy" in page.text
    assert not SchoolClass.objects.exists()


def test_pasting_a_list_again_adds_only_the_new_and_keeps_namesakes(teacher, school_class):
    url = reverse("accounts:pupils", args=[school_class.id])
    for _ in range(2):
        teacher.post(url, {"names": "ANA NOVAK\nEd\nEd"})
    assert [pupil.given for pupil in school_class.pupils] == ["Ana", "Bo", "Cy", "Di", "Ed", "Ed"]
    assert len({pupil.avatar for pupil in school_class.pupils}) == 6


def test_cards_show_each_code_and_names_stay_text(teacher, school_class, ana):
    teacher.post(
        reverse("accounts:edit_pupil", args=[ana.id]), {"given": "<b>Ana", "avatar": "owl"}
    )
    page = teacher.get(reverse("accounts:cards", args=[school_class.id])).text
    assert "&lt;b&gt;Ana" in page
    assert cards.printed_code(ana) in page
    assert page.count('class="qr"') == 4


def test_cards_printed_on_the_server_carry_the_address_for_tablets(teacher, school_class, settings):
    url = reverse("accounts:cards", args=[school_class.id])
    assert "only on this computer" in teacher.get(url, HTTP_HOST="127.0.0.1:8000").text
    settings.NETWORK_URL = "http://school-server.test:8000"
    assert settings.NETWORK_URL in teacher.get(url, HTTP_HOST="127.0.0.1:8000").text


def test_namesakes_get_an_initial():
    pupils = [Pupil(given="Daan", family="van der Berg"), Pupil(given="daan"), Pupil(given="Bo")]
    assert list(short_names(pupils).values()) == ["Daan B.", "daan", "Bo"]


def test_a_pupil_taken_out_by_mistake_comes_back_with_the_same_card(teacher, school_class, ana):
    teacher.post(reverse("accounts:remove_pupil", args=[ana.id]))
    assert ana not in school_class.pupils
    teacher.post(reverse("accounts:bring_back", args=[school_class.id, ana.id]))
    assert cards.holder_of(cards.code(ana)) == ana
