import shutil
from functools import partial
from io import BytesIO
from pathlib import Path

import pytest
import typst
from django.urls import reverse
from pypdf import PdfReader

from games.reports.models import Note
from schoolgames.common import pdf
from tests.needs import needed
from tests.reports.test_notes import write

NOTO = Path("/usr/share/fonts")
SCRIPTS = [
    ("王小明", "NotoSansCJK-Regular.ttc"),
    ("김민준", "NotoSansCJK-Regular.ttc"),
    ("สมชาย", "NotoSansThai-Regular.ttf"),
    ("அருண்", "NotoSansTamil-Regular.ttf"),
    ("ሰላም", "NotoSansEthiopic-Regular.ttf"),
]


@pytest.fixture(autouse=True)
def _a_machine_without_fonts(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))


def warning(teacher, school_class):
    return teacher.get(reverse("teacher:reports", args=[school_class.id])).context["unprintable"]


@pytest.mark.parametrize(("name", "font"), SCRIPTS)
def test_she_is_told_of_a_name_until_its_font_is_in_the_folder(
    teacher, school_class, ana, name, font
):
    ana.given = name
    ana.save()
    for route, target in (("reports", school_class), ("prepare_report", ana)):
        page = teacher.get(reverse(f"teacher:{route}", args=[target.id])).text
        assert f"would print as boxes:</b> <bdi>{name} Novak</bdi>." in page

    pdf.fonts_folder().mkdir()
    shutil.copy(needed(next(NOTO.rglob(font), None), "The Noto fonts"), pdf.fonts_folder())
    assert warning(teacher, school_class) == []
    report = PdfReader(BytesIO(teacher.get(reverse("teacher:report", args=[ana.id])).content))
    assert (
        b"pdfuaid" in report.root_object["/Metadata"].get_data()
    )  # refused if a letter is missing


def test_she_is_told_of_a_note_as_she_writes_it_and_before_she_prints(teacher, school_class, ana):
    assert write(teacher, ana, "Výborně! Ївга, ليلى").json()["prints"]
    Note.objects.all().delete()
    assert not write(teacher, ana, "잘했어요").json()["prints"]
    assert warning(teacher, school_class) == ["the note on Ana Novak"]


def test_the_letters_that_are_not_looked_up_do_print():
    assert pdf._has_letters("".join(sorted(pdf.OURS)), pdf._fonts())
