"""Random primary keys, so that a URL or an export tells nothing of its neighbours."""

import secrets

from django.db import models
from django.urls import register_converter
from django.urls.converters import StringConverter

ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
LENGTH = 12


def random_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


class RandomIdModel(models.Model):
    id = models.CharField(primary_key=True, max_length=LENGTH, default=random_id, editable=False)

    class Meta:
        abstract = True


class IdConverter(StringConverter):
    regex = f"[a-z0-9]{{{LENGTH}}}"


register_converter(IdConverter, "id")
