import io
import json
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.classes.rosters.columns import Columns
from accounts.classes.rosters.reader import Reader
from accounts.classes.rosters.roster import RosterError

FOLDER = Path(__file__).parent / "rosters"
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".json")
REFUSED = {"empty": "is empty", "header-only": "No pupils", "pdf-by-mistake": "PDF.*CSV, XLSX"}


def read(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return Reader(date(2026, 9, 1), **choices).read(data)


def names(data, **choices):
    return ["|".join(filter(None, entry)) for entry in read(data, **choices).entries]


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"export/{name}.csv", content)
    return packed.getvalue()


def workbook(**sheets):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for (row, column), cells in rows.items():
                sheet.write_row(row, column, cells)
    return packed.getvalue()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_the_samples(sample, capsys):
    if sample.stem in REFUSED:
        with pytest.raises(RosterError, match=REFUSED[sample.stem]):
            read(sample.read_bytes())
        return
    call_command("read_roster", sample, "--json")
    expected = sample.with_suffix(".expected.json").read_text(encoding="utf-8")
    assert json.loads(capsys.readouterr().out) == json.loads(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jan Willem ten Cate", "Jan Willem|ten Cate"),
        ("Berg, Daan van der", "Daan|van der Berg"),
        ("Lily Mae\tDe Souza", "Lily Mae|De Souza"),
        ("Klas 5a\nAna\nTotaal: 1", "Ana"),
        ("Voornaam;Achternaam\nDaan;Berg, van der", "Daan|van der Berg"),
        ("Voornaam;Achternaam\nDaan van der;Berg", "Daan|van der Berg"),
        ("Voornaam;Tussenv.;Achternaam\nDaan;van der;van der Berg", "Daan|van der Berg"),
        ("First name,Last name\nAn,Nguyen Van", "An|Nguyen Van"),
        ("Naam;Voornaam\nPeeters;Lore", "Lore|Peeters"),
        ("Naam;Roepnaam\nBerg, Johannes van der;Joep", "Joep|van der Berg"),
        ("Roepnaam;Voornamen;Achternaam\n;Anna Maria;Vos", "Anna Maria|Vos"),
        ("Příjmení a jméno;Třída\nNováková Anna Marie;3.A", "Anna Marie|Nováková|3.A"),
        ("Surname Forename\nvan der Berg Daan", "Daan|van der Berg"),
        ("Surname Forename\nBerg van der Daan", "Daan|van der Berg"),
        ("Name\nAshdown, Freya", "Freya|Ashdown"),
        ("First Name [Required],Last Name [Required]\n=1+1,NULL", "=1+1|NULL"),
        ('Forename|Surname|Reg\nMay|1-2|="05"', "May|1-2|05"),
        ("Name;Ms Vale\n\nForename;Surname\nAna;Lam\nForename;Surname\nPrinted 1/9/26", "Ana|Lam"),
        ("Naam;Rol;Uitstroomdatum\nAna;leerling;\nBo;Leerkracht;\nCy;leerling;31-8-2026", "Ana"),
        ("<html><table><tr><th>Jméno<th>Příjmení<tr><td>Jiří<td><b>Ko</b>čí</table>", "Jiří|Kočí"),
    ],
)
def test_kinds_of_list(text, expected):
    assert names(text) == [expected]


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("Voornaam\nHélène", "windows-1252", "cs"),
        ("Jméno\nRůžena", "windows-1250", "nl"),
        ("Růžena", "windows-1250", "cs"),
        ("Hélène", "windows-1252", "en"),
        ("Name\nЮля", "utf-16", None),
        ("Name\nRůžena", "utf-16-be", None),
    ],
)
def test_the_encoding_goes_by_the_header_and_then_the_school(text, encoding, language):
    assert names(text.encode(encoding), language=language) == [text.split()[-1]]


def test_columns_name_order_and_encoding_can_be_corrected():
    data = "7;Kočí Zdeněk;30.01.2017;4.A".encode("windows-1250")
    chosen = Columns(whole=1, class_name=3)
    assert names(data, columns=chosen, family_first=True, encoding="windows-1250") == [
        "Zdeněk|Kočí|4.A"
    ]


def test_a_workbook_may_have_a_cover_a_sheet_a_class_and_a_sheet_of_staff():
    header = ["Roepnaam", "Achternaam"]
    book = workbook(
        Info={(0, 0): ["Naam", "De Boom"]},
        Uilen={(3, 2): header, (4, 2): ["Ana", "Lam"]},
        Leerkrachten={(0, 0): header, (1, 0): ["Els", "Prins"]},
        Mezen={(0, 0): header, (1, 0): ["Bo", "Vos"]},
    )
    assert names(book) == ["Ana|Lam|Uilen", "Bo|Vos|Mezen"]


def test_oneroster_1_2_has_its_roles_apart_and_the_homeroom_wins():
    archive = zipped(
        users="sourcedId,givenName,familyName,preferredGivenName\nu,Robert,Lam,Bo\nt,Els,Prins,",
        roles="userSourcedId,role\nu,student\nt,teacher",
        classes="sourcedId,title,classType\nm,Maths,scheduled\nh,Oak,homeroom\no,Old,homeroom",
        enrollments="classSourcedId,userSourcedId,endDate\no,u,2026-07-01\nm,u,\nh,u,",
    )
    assert names(archive) == ["Bo|Lam|Oak"]


def test_a_oneroster_enrolment_counts_from_its_begin_date_until_before_its_end_date():
    archive = zipped(
        users="sourcedId,givenName,role\nu,Bo,student\nv,Cy,student",
        classes="sourcedId,title\no,Old\nn,Now\nl,Later",
        enrollments="classSourcedId,userSourcedId,beginDate,endDate\n"
        "o,u,2025-09-01,2026-09-01\nl,u,2026-09-02,\nn,u,2026-09-01,2026-09-02\nl,v,2026-09-02,",
    )
    assert names(archive) == ["Bo|Now", "Cy|Later"]


def test_a_child_is_not_taken_for_a_header():
    assert names("Ana\tLast\nPetr\tŽák\nZak\tFirst") == ["Ana|Last", "Petr|Žák", "Zak|First"]


def test_what_is_left_out_is_said():
    assert read("Ana\nName\nBo").notes == ["Line 1 is not a pupil, and was left out."]
    assert read("Ana\nTotal: 1").notes == ["Line 2 is not a pupil, and was left out."]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "Ana\nBo\t12-03-2017", "Line 2 holds more than a name"),
        (lambda: "Ana, Bo, Cy", "Line 1 holds more than a name"),
        (lambda: "Achternaam;Groep\nVos;5", "no column of given names"),
        (lambda: "Voornaam;Achternaam\n;Vos", "Line 2: the given name is missing"),
        (lambda: "Name,Reg\nAshdown, Freya,4B", "Line 2 has more cells"),
        (lambda: 'Name,Reg\n"Ana,4B\nBo,4B', "Line 2 has a quotation mark"),
        (lambda: "Růžena".encode("windows-1250"), "Choose its encoding"),
        (lambda: "Ana\nB\x1bo", "Line 2 holds a control"),
        (lambda: "x" * 101, "100 letters"),
        (lambda: "Ana\n" * 5001, "more than 5000 pupils"),
        (lambda: "\n" * 2**23, "more than 50000 rows"),
        (lambda: bytes(10 * 2**20 + 1), "larger than 10 MB"),
        (lambda: zipped(users=bytes(51 * 2**20)), "larger than 50 MB"),
        (lambda: zipped(users="a")[:-30], "damaged"),
        (lambda: workbook(S={(0, 0): ["Naam"], (1_000_000, 16_000): ["x"]}), "50000 rows"),
        (lambda: '<!DOCTYPE x [<!ENTITY a "b">]><EDEX>&a;</EDEX>', "DOCTYPE"),
        (lambda: b"\x89PNG\r\n", "picture"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(RosterError, match=cause):
        read(make())


def gives_a_list_or_the_expected_error(data):
    try:
        entries = read(data, language="cs").entries
    except RosterError as error:
        return bool(str(error))
    return all(entry.given and len(entry.given) <= 100 for entry in entries)


@settings(max_examples=300)
@given(st.binary() | st.text("Naam;,\t\"'\n<>/table sep=van1 ").map(str.encode))
def test_any_bytes_give_a_list_or_the_one_expected_error(data):
    assert gives_a_list_or_the_expected_error(data)


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.binary(max_size=4), st.integers(0, 4))
def test_so_does_any_damaged_sample(sample, share, inserted, dropped):
    data = sample.read_bytes()
    at = int(len(data) * share)
    assert gives_a_list_or_the_expected_error(data[:at] + inserted + data[at + dropped :])
