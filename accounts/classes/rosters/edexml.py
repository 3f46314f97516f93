"""EDEXML, the Dutch schools' exchange format. It is not validated: its schema's years ran out."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from accounts.classes.rosters.roster import Entry, Roster, RosterError
from accounts.classes.rosters.sheets import has_left
from accounts.classes.rosters.splitting import from_parts
from accounts.names import tidy


def read(data: bytes, roster: Roster) -> None:
    try:
        root = fromstring(data, forbid_dtd=True)
    except DefusedXmlException:
        raise RosterError(_("The XML has a DOCTYPE, which EDEXML never has.")) from None
    except (ParseError, LookupError, ValueError) as error:
        raise RosterError(_("The XML is damaged: %(cause)s.") % {"cause": error}) from None

    classes = {
        group.get("key"): _text(group, "naam") for group in root.iterfind("{*}groepen/{*}groep")
    }
    for number, pupil in enumerate(root.iterfind("{*}leerlingen/{*}leerling"), start=1):
        where = _("Pupil %(number)s") % {"number": number}
        if has_left(_text(pupil, "uitstroomdatum"), roster.today, where):
            continue
        given = (
            _text(pupil, "roepnaam") or _text(pupil, "voornamen") or _text(pupil, "voorletters-1")
        )
        name = from_parts(given, _text(pupil, "achternaam"), _text(pupil, "voorvoegsel"))
        group = pupil.find("{*}groep")
        class_name = None if group is None else classes.get(group.get("key"))
        roster.add(Entry(*name, class_name or None), where)


def _text(parent: Element, tag: str) -> str:
    return tidy(parent.findtext(f"{{*}}{tag}") or "")
