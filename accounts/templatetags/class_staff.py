"""What accounts/class_staff.html needs besides the class."""

from django import template
from django.db.models import QuerySet

from accounts.access import passes
from accounts.models import SchoolClass, Staff

register = template.Library()


@register.filter
def possible_co_teachers(school_class: SchoolClass) -> QuerySet[Staff]:
    active = school_class.school.staff.filter(is_active=True)
    return active.exclude(classes=school_class).order_by("name")


@register.filter
def coordinators(school_class: SchoolClass) -> list[str]:
    active = school_class.school.staff.filter(is_active=True, is_coordinator=True)
    return list(active.order_by("name").values_list("name", flat=True))


@register.simple_tag
def pass_lengths() -> tuple[int, ...]:
    return passes.DAYS
