"""The parts of a teacher's pages that fetch what they show."""

from datetime import timedelta

from django import template
from django.conf import settings
from django.db.models import Count, Max
from django.urls import reverse
from django.utils import timezone

from accounts.models import Pupil, SchoolClass, Staff
from accounts.models.mail import MailKind, MailTrouble
from games.assignments.models import Assignment
from games.column_study.models import Part
from games.lessons.models import Lesson
from games.path import diploma
from games.path.awards import Shelf
from games.personal_data.merging import all_merges_into
from games.play.models import aids_of
from games.reports import subscriptions
from games.reports.models import ParentLink
from games.retention import clock, purging
from schoolgames.common.network import address_to_print

LONGER_THAN_A_HOLIDAY = timedelta(days=100)
MAIL_FAILURE_IS_NEWS = timedelta(days=14)

register = template.Library()


@register.inclusion_tag("teacher/assignment_link.html", takes_context=True)
def assignment_link(context: template.RequestContext, assignment: Assignment) -> dict[str, object]:
    address = address_to_print(context.request)
    return {
        "id": f"link-{assignment.id}",
        "text": address.url + reverse("pupil:assignment", args=[assignment.id]),
        "reaches_homes": address.reaches_homes,
    }


@register.inclusion_tag("teacher/not_from_home.html", takes_context=True)
def warn_if_not_from_home(context: template.RequestContext) -> dict[str, object]:
    return {"reaches_homes": address_to_print(context.request).reaches_homes}


@register.simple_tag
def open_lesson_of(school_class: SchoolClass) -> Lesson | None:
    """For the class header, which the pages of `accounts` share."""
    return school_class.lessons.open().first()


@register.inclusion_tag("teacher/retention_notices.html")
def retention_notices(staff: Staff) -> dict[str, object]:
    if not staff.is_administrator:
        return {}
    return {
        "count": purging.marked(staff.school).count(),
        "has_jumped": clock.doubted() > LONGER_THAN_A_HOLIDAY,
    }


@register.inclusion_tag("teacher/mail_notices.html")
def mail_notices(staff: Staff) -> dict[str, object]:
    """A family's wrong address is for its teacher to mend, and not for the administrators."""
    if not settings.SENDS_MAIL:
        return {}
    since = timezone.now() - MAIL_FAILURE_IS_NEWS
    recent = staff.school.mail_failures.filter(is_over=False, at__gt=since)
    failures = recent.exclude(kind=MailKind.FAMILY, trouble=MailTrouble.ADDRESS)
    return {
        "failure": failures.first() if staff.is_administrator else None,
        "classes": subscriptions.classes_with_trouble(staff),
    }


@register.inclusion_tag("teacher/record.html")
def overview_of(pupil: Pupil) -> dict[str, object]:
    """A record in a few lines, for a teacher who is about to merge or erase it."""
    started = "table__started_at"
    answered = Part.objects.filter(entry__pupil=pupil).exclude(answers=[])
    return {
        "pupil": pupil,
        "enrolments": pupil.enrolments.select_related("school_class").order_by("started_on", "id"),
        **pupil.places.aggregate(games=Count(started), last_game_at=Max(started)),
        "sheets": pupil.sheets.count(),
        "column_checks": answered.values("entry").distinct().count(),
        "aids": len(aids_of(pupil)),
        "has_parent_link": ParentLink.objects.filter(pupil=pupil).exists(),
        "addresses": pupil.family_mails.exclude(address="").values_list("address", flat=True),
        "merges": list(all_merges_into(pupil)),
    }


@register.inclusion_tag("teacher/medals.html")
def medals_of(pupil: Pupil) -> dict[str, object]:
    shelf = Shelf(pupil)
    best = dict.fromkeys(stop for stop, _metal in shelf.medals())
    return {
        "pupil": pupil,
        "medals": [(stop, shelf.best_medal(stop)) for stop in best],
        "has_diploma": diploma.AWARD_NAME in shelf,
    }
