"""The words by which a list's columns and rows are recognised, in the form that `key` gives."""

import re
import unicodedata

LONGEST_HEADER = 80


def key(text: str) -> str:
    """Without case, accents, punctuation or a remark in brackets."""
    plain = unicodedata.normalize("NFKD", re.sub(r"[(\[].*", "", text[:LONGEST_HEADER]).casefold())
    return "".join(letter for letter in plain if letter.isalnum())


def _keys(listed: str) -> tuple[str, ...]:
    return tuple(map(key, listed.split(",")))


# Within each list, the earlier header wins. None may be a child's name: "žák" would take Zak.
CALLING = _keys(
    "roepnaam, preferred forename, preferred first name, preferred given name, preferred name,"
    "known as, chosen name"
)
GIVEN = _keys(
    "voornaam, voornamen, křestní jméno, first name, given name, forename, forenames,"
    "legal forename, legal first name, student first name, pupil first name, vorname, prénom, imię"
)
FAMILY = _keys(
    "achternaam, familienaam, příjmení, preferred surname, preferred last name,"
    "preferred family name, surname, last name, family name, legal surname, legal last name,"
    "student last name, pupil last name, nachname, priezvisko, nazwisko"
)
PARTICLE = _keys(
    "voorvoegsel, voorvoegsels, tussenvoegsel, tussenvoegsels, tussenv, tussenvgsl, tv"
)
FULL_FAMILY_FIRST = _keys(
    "příjmení a jméno, příjmení jméno, surname forename, last name first name, achternaam voornaam,"
    "achternaam roepnaam, naam en voornaam"
)
FULL = _keys(
    "full name, volledige naam, jméno a příjmení, celé jméno, forename surname, pupil name,"
    "student name, child name, leerlingnaam, naam leerling, jméno žáka, name, names, naam, namen,"
    "jméno, meno, pupil, pupils, student, students, leerling, leerlingen"
)
# Beside a family name these mean the given name; beside a given name, the family name.
BARE_NAME = _keys("name, naam, jméno, jméno žáka, meno")
CLASS = _keys(
    "huidige groep, stamgroep, stamklas, groep, groepsnaam, klas, klasnaam, třída, třída arabsky,"
    "reg, reg group, registration form, registration group, class, class name, form, homeroom,"
    "learner enrollment, cohort1, group1, group, klasse, trieda"
)
ROLE = _keys("role, user type, rol, type, typ, soort")
STATUS = _keys("status, huidige status, stav, enrolment status, enrollment status")
LEFT_ON = _keys(
    "uitstroomdatum, uitschrijfdatum, datum uitschrijving, datum ukončení, datum odchodu,"
    "date of leaving, leaving date, dol"
)

CZECH_HEADERS = _keys(
    "křestní jméno, jméno, příjmení, třída, příjmení a jméno, jméno a příjmení, žák"
)

# These are looked for inside a cell's key.
NOT_A_PUPIL = _keys(
    "teacher, coach, staff, admin, aide, proctor, principal, counselor, faculty, parent, guardian,"
    "relative, leerkracht, docent, medewerker, personeel, ouder, verzorger, učitel, rodič, zástupc"
)
HAS_LEFT = _keys(
    "tobedeleted, inactive, left, leaver, off roll, withdrawn, uitgeschreven, uitgestroomd,"
    "schoolverlater, vertrokken, beëindigd, oud-leerling, inactief, ukončen, odešel, odešla,"
    "vyřazen, neaktivní"
)


def mentions(text: str, words: tuple[str, ...]) -> bool:
    found = key(text)
    return any(word in found for word in words)
