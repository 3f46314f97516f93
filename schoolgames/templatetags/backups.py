from django import template

from accounts.models import Staff
from schoolgames.operations.backups import elsewhere

register = template.Library()


@register.inclusion_tag("backups/reminder.html")
def backup_reminder(staff: Staff) -> dict[str, object]:
    if not staff.is_administrator:
        return {}
    return {
        "is_due": elsewhere.is_overdue(),
        "has_stopped": elsewhere.has_stopped_for(staff.school),
    }
