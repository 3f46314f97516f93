from django import template

from accounts.models import Staff
from schoolgames.operations.backups import elsewhere

register = template.Library()


@register.inclusion_tag("backups/reminder.html")
def backup_reminder(staff: Staff) -> dict[str, object]:
    return {"is_due": staff.is_administrator and elsewhere.is_overdue()}
