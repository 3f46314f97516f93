from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.classes.actions import create_class
from accounts.classes.rosters.roster import Entry
from accounts.models import Pupil, SchoolClass

HEADER = "First name,Last name,Class\n"


def save(teacher, names="", **fields):
    return teacher.post(reverse("accounts:new_class"), {"names": names, **fields})


def preview(teacher, names="", **fields):
    url = reverse("accounts:new_class")
    return teacher.post(url, {"names": names, **fields}, headers={"HX-Request": "true"})


def lists():
    return {
        each.name: [pupil.full_name for pupil in each.pupils] for each in SchoolClass.objects.all()
    }


def test_several_classes_are_imported_from_a_file_and_one_can_be_skipped(teacher):
    file = SimpleUploadedFile("list.xls", f"{HEADER}Ana,Lam,1/2\nBo,Vos,05\nCy,Ito,7".encode())
    save(teacher, file=file, skip="7")
    assert lists() == {"05": ["Bo Vos"], "1/2": ["Ana Lam"]}


def test_the_preview_shows_who_is_new_changed_or_missing_and_stores_nothing(
    teacher, school_class, ana
):
    names = f"{HEADER}Ána,Novák,5a\nBo,de Wit,5a\nEd,Fox,5a\nCy,Okafor,5b"
    before, page = lists(), preview(teacher, names)
    old, new = page.context["plans"]
    assert (old.new, old.respelled[0][0]) == ([Entry("Ed", "Fox", "5a")], ana)
    assert [[p.given for p in part] for part in (old.same, old.missing, new.moved_in)] == [
        ["Bo"],
        ["Di"],
        ["Cy"],
    ]
    assert lists() == before

    save(teacher, names, remove_missing="on")
    assert {name: set(pupils) for name, pupils in lists().items()} == {
        "5a": {"Ána Novák", "Bo de Wit", "Ed Fox"},
        "5b": {"Cy Okafor"},
    }
    save(teacher, "Di Lam", name="5a")
    assert Pupil.objects.count() == 5


def test_importing_again_adds_nobody_twice_in_any_case_and_keeps_namesakes(teacher, school_class):
    for name in ("5a", "5A"):
        save(teacher, "ANA NOVAK\nEd\nEd", name=name)
    assert lists() == {"5a": ["Ed", "Ed", "Di Lam", "Ana Novak", "Cy Okafor", "Bo de Wit"]}
    assert len({pupil.avatar for pupil in school_class.pupils}) == 6


def test_duplicate_checks_stop_at_the_school_and_leave_a_colleagues_class_alone(
    teacher, colleague, outsider
):
    create_class(outsider, "1b", [Entry("Zed", "Ray")])
    theirs = create_class(colleague, "2c", [Entry("Secret", "Name")])
    names = f"{HEADER}Zed,Ray,1b\nAna,Lam,2C"
    assert "Secret" not in preview(teacher, names).text
    save(teacher, names)
    assert (Pupil.objects.filter(given="Zed").count(), theirs.pupils.count()) == (2, 1)
    assert SchoolClass.objects.count() == 3


def test_it_is_all_or_nothing_and_what_was_pasted_stays(teacher):
    page = save(teacher, f"{HEADER}Ana,Lam,5a\nBo,Vos,")
    assert "Give a class name" in page.text
    assert "Bo,Vos," in page.text
    assert lists() == {}


def test_the_preview_does_not_scold_before_there_is_a_list(teacher):
    assert preview(teacher, name="5a").text == ""
    assert "Paste some names" in preview(teacher, name="5a", save="").text


def test_a_list_without_a_header_offers_its_columns(teacher):
    names = "Lam\t1-1-2018\tAna"
    assert "3: Ana" in preview(teacher, names).text
    save(teacher, names, name="5a", by_hand="on", given=2, family=0)
    assert lists() == {"5a": ["Ana Lam"]}
