from datetime import timedelta

from django import template

from accounts.models import Staff
from games.retention import clock, purging

LONGER_THAN_A_HOLIDAY = timedelta(days=100)

register = template.Library()


@register.inclusion_tag("teacher/retention_notices.html")
def retention_notices(staff: Staff) -> dict[str, object]:
    if not staff.is_administrator:
        return {}
    return {
        "count": purging.marked(staff.school).count(),
        "has_jumped": clock.doubted() > LONGER_THAN_A_HOLIDAY,
    }
