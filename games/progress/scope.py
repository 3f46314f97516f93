"""Which games a set of figures is about. Figures are stored for every scope that has play."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self
from urllib.parse import urlencode

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import School


class Period(models.TextChoices):
    ALL = "all", _("All time")
    WEEK = "7d", _("The last 7 days")
    MONTH = "30d", _("The last 30 days")
    TERM = "90d", _("The last 90 days")
    YEAR = "365d", _("The last 12 months")

    def first_day(self, today: date) -> date:
        if self is Period.ALL:
            return date.min
        return today - timedelta(days=int(self.value.removesuffix("d")) - 1)


class Where(models.TextChoices):
    ALL = "all", _("In class and at home")
    CLASS = "class", _("In class")
    HOME = "home", _("At home")


@dataclass(frozen=True)
class Scope:
    period: Period = Period.ALL
    setting: Where = Where.ALL

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """From a page's address, where anything unknown means everything."""
        period = next((each for each in Period if each == given.get("period")), Period.ALL)
        return cls(
            period, next((each for each in Where if each == given.get("setting")), Where.ALL)
        )

    def holds(self, day: date, setting: str, today: date) -> bool:
        return day >= self.period.first_day(today) and self.setting in (Where.ALL, setting)

    def tables(self, school: School, prefix: str = "") -> Q:
        """The same rule, for a query on tables or through them."""
        wanted: dict[str, object] = {}
        if self.period is not Period.ALL:
            first = self.period.first_day(school.today())
            wanted["started_at__gte"] = datetime.combine(first, time(), school.zone)
        if self.setting is not Where.ALL:
            wanted["setting"] = self.setting
        return Q(**{prefix + lookup: value for lookup, value in wanted.items()})

    @property
    def as_dict(self) -> dict[str, str]:
        return {"period": self.period.value, "setting": self.setting.value}

    @property
    def query(self) -> str:
        return urlencode(self.as_dict)


EVERYTHING = Scope()
SCOPES = tuple(Scope(period, setting) for period in Period for setting in Where)
