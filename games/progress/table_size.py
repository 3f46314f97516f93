"""A school that changes where its times tables end has its figures worked out again."""

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from accounts.models import School
from games.progress import backlog
from games.progress.models import PupilTopic

CHANGED = "_times_up_to_changed"


@receiver(pre_save, sender=School)
def notice_change(instance: School, **signal: object) -> None:
    other = School.objects.filter(id=instance.id).exclude(times_up_to=instance.times_up_to)
    setattr(instance, CHANGED, other.exists())


@receiver(post_save, sender=School)
def outdate_figures(instance: School, **signal: object) -> None:
    """Only now, or a worker might be done before the new size was there to read."""
    if getattr(instance, CHANGED):
        backlog.outdate(PupilTopic.objects.filter(pupil__in=instance.pupils.all()))
