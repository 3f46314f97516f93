"""Finds a sheet's header, and which column holds what."""

from dataclasses import dataclass
from typing import Self

from accounts.classes.rosters import words
from accounts.classes.rosters.roster import Row, Sheet

ROWS_SEARCHED = 50
SURE_HEADER = 4  # the score of two name columns


@dataclass(frozen=True)
class Columns:
    calling: int | None = None  # wins over `given` wherever it is filled in
    given: int | None = None
    particle: int | None = None
    family: int | None = None
    whole: int | None = None
    family_first: bool = False
    class_name: int | None = None
    role: int | None = None
    status: int | None = None
    left_on: int | None = None

    @classmethod
    def named_in(cls, header: Row) -> Self:
        keys = [words.key(cell) for cell in header.cells]

        def find(wanted: tuple[str, ...]) -> int | None:
            return next((keys.index(word) for word in wanted if word in keys), None)

        calling, given, family = find(words.CALLING), find(words.GIVEN), find(words.FAMILY)
        inverted, whole = find(words.FULL_FAMILY_FIRST), find(words.FULL)
        if family is not None and given is None:
            given = find(words.BARE_NAME)
        if family is not None and (given, calling) != (None, None):
            inverted = whole = None
        return cls(
            calling=calling,
            given=given,
            particle=find(words.PARTICLE),
            family=family,
            whole=whole if inverted is None else inverted,
            family_first=inverted is not None,
            class_name=find(words.CLASS),
            role=find(words.ROLE),
            status=find(words.STATUS),
            left_on=find(words.LEFT_ON),
        )

    @property
    def names(self) -> list[int]:
        return [at for at in (self.calling, self.given, self.family, self.whole) if at is not None]

    @property
    def score(self) -> int:
        """How much like a header its row is."""
        return len(self.names) and 2 * len(self.names) + (self.class_name is not None)


def find_header(sheet: Sheet) -> tuple[Row | None, Columns]:
    """The best candidate, since a title above it may say "Name" too."""
    found = [(row, Columns.named_in(row)) for row in sheet.rows[:ROWS_SEARCHED]]
    row, columns = max(found, key=lambda pair: pair[1].score, default=(None, Columns()))
    return (row, columns) if columns.score else (None, Columns())
