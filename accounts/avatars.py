"""The picture by which a child who cannot read well yet finds their own name."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.db import models
from django.utils.translation import gettext_lazy as _


class Avatar(models.TextChoices):
    FOX = "fox", _("Fox")
    PANDA = "panda", _("Panda")
    FROG = "frog", _("Frog")
    OWL = "owl", _("Owl")
    CAT = "cat", _("Cat")
    RABBIT = "rabbit", _("Rabbit")
    LION = "lion", _("Lion")
    PENGUIN = "penguin", _("Penguin")
    BEAR = "bear", _("Bear")
    KOALA = "koala", _("Koala")
    DOG = "dog", _("Dog")
    CHICK = "chick", _("Chick")
    TIGER = "tiger", _("Tiger")
    MOUSE = "mouse", _("Mouse")
    WHALE = "whale", _("Whale")
    OCTOPUS = "octopus", _("Octopus")


def least_used(taken: Iterable[str]) -> Iterator[str]:
    """Avatars without end, spread as evenly over a class as they can be."""
    counts = Counter(taken)
    while True:
        avatar = min(Avatar.values, key=counts.__getitem__)
        counts[avatar] += 1
        yield avatar
