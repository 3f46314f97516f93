"""What lets a substitute run a class's lessons."""

from django.db import models

from accounts.ids import RandomIdModel
from accounts.models.classes import SchoolClass
from accounts.models.schools import ExpiringQuerySet
from accounts.models.staff import Staff


class SubstitutePass(RandomIdModel):
    """Whoever holds its link may run the class's lessons until it expires, and nothing else."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="passes")
    issuer = models.ForeignKey(Staff, models.CASCADE, null=True, related_name="+")  # None in 1.0.0
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    objects = ExpiringQuerySet["SubstitutePass"].as_manager()

    class Meta:
        ordering = ["expires_at"]
