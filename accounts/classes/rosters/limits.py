"""How much a file may hold, so that reading one takes bounded time and memory."""

import re

from django.utils.translation import gettext as _

from accounts.classes.rosters.roster import RosterError

LARGEST_FILE_MB = 10  # inside a zip too
LARGEST_UNPACKED_MB = 50
MOST_ZIP_ENTRIES = 1000
MOST_ROWS = 50_000
MOST_COLUMNS = 300
MOST_CELLS = 1_500_000
MOST_MARKUP = 300_000  # tags, attributes and entities
MOST_LISTS = 1_000  # sheets in a file, or blocks on a sheet
ENDLESS_TAG = re.compile(rb"<[a-zA-Z](?:[^<>\s]*+\s++){500}")


def check_markup(content: bytes) -> None:
    if sum(map(content.count, b"<=&")) > MOST_MARKUP or ENDLESS_TAG.search(content):
        raise _too_much()


def check_lists(count: int) -> None:
    if count > MOST_LISTS:
        raise _too_much()


def _too_much() -> RosterError:
    return RosterError(_("The file holds far more than a class list. Export fewer classes."))


def too_many_rows() -> RosterError:
    return RosterError(
        _("The list has more than %(rows)s rows, %(columns)s columns or %(cells)s cells.")
        % {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "cells": MOST_CELLS}
    )
