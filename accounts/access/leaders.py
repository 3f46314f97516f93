"""The right to lead a class's lessons, for a socket, which outlives the request that opened it."""

from dataclasses import dataclass
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone

from accounts.access import passes
from accounts.models import SchoolClass, Staff
from schoolgames.common import sql

# Whole rows, so that no column on which the right may come to rest is overlooked.
READ_GROUNDS = """
    SELECT session_data, class.*, school.*, staff.*, pass.id
    FROM django_session, accounts_schoolclass class
    JOIN accounts_school school ON school.id = class.school_id
    LEFT JOIN accounts_schoolclass_teachers teaches ON teaches.schoolclass_id = class.id
    LEFT JOIN accounts_staff staff ON staff.id = teaches.staff_id
    LEFT JOIN accounts_substitutepass pass ON pass.school_class_id = class.id AND expires_at > %s
    WHERE class.id = %s AND session_key = %s AND expire_date > %s ORDER BY staff.id, pass.id"""


@dataclass
class Leader:
    session_key: str
    class_id: str
    language: str = settings.LANGUAGE_CODE
    grounds: object = None  # all that their right rested on when it was last found to hold

    def may_lead(self) -> bool:
        """Cheap enough to ask every few seconds: it is worked out only if something has changed."""
        now = timezone.now()
        grounds = sql.run(READ_GROUNDS, [now, self.class_id, self.session_key, now])
        if grounds != self.grounds:
            self.grounds = grounds if grounds and self._is_admitted() else None
        return self.grounds is not None

    def _is_admitted(self) -> bool:
        """As `lesson_leaders_only` admits to a page."""
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        if held := passes.held_by(request):
            self.language = held.school_class.school.language
            return held.school_class_id == self.class_id
        staff = auth.get_user(request)
        if not isinstance(staff, Staff) or staff.owes_second_factor:
            return False
        self.language = staff.language or staff.school.language
        return SchoolClass.objects.taught_by(staff).filter(id=self.class_id).exists()
