from django import template

from accounts.models import SchoolClass
from games.lessons.models import Lesson

register = template.Library()


@register.simple_tag
def open_lesson_of(school_class: SchoolClass) -> Lesson | None:
    """For the class header, which the pages of `accounts` share."""
    return school_class.lessons.open().first()
