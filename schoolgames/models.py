from django.db import models


class Installation(models.Model):
    """One row, for what all of an installation's processes must agree on."""

    key_digest = models.CharField(max_length=64)  # of the key that the login cards derive from
    worked_at = models.DateTimeField(null=True)  # roughly when a worker last got something done
