"""An archived class has no lesson. `accounts` cannot end one itself, so it sends a signal."""

from django.dispatch import receiver

from accounts.models import SchoolClass
from accounts.signals import class_archived
from games.lessons import actions


@receiver(class_archived)
def end_its_lesson(school_class: SchoolClass, **signal: object) -> None:
    for lesson in school_class.lessons.open():
        actions.end(lesson.id)
