from django.db import models

from accounts.models import Pupil

FOR_KNOWLEDGE = models.Q(name__startswith="medal/") | models.Q(name="diploma")


class Award(models.Model):
    """A medal, a beaten rung, a parcel or a present. It is never worked out again."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="awards", db_index=False)
    name = models.CharField(max_length=80)  # such as "medal/GAME/7/silver"
    earned_on = models.DateField()
    is_celebrated = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["pupil", "name"], name="once_an_award")]


class Favourite(models.Model):
    """The present that a child has chosen of one kind. Without one they use their newest."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="favourites", db_index=False)
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pupil", "kind"], name="one_favourite")]
