"""A fact of the times tables, as teachers' pages name it."""

from games.spec.teachers import FactSheet

FACT_SHEET = FactSheet(lambda table, times: f"{times}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{table}")
