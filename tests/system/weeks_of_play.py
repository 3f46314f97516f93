"""Lets simulated pupils play some weeks, and sit any open column check, in a server's database."""

from datetime import timedelta
from random import Random

import django

TOPICS = [("multiples", {"multiple": 3}), ("multiples", {"multiple": 7}), ("tens", {})]


def main():
    from django.utils import timezone

    from accounts.models import SchoolClass
    from games.column_study.models import KINDS, TESTING, Entry
    from games.demo.simulation import simulate, store
    from games.play.tables import new_table
    from games.spec.demo import Aptitude

    rng, school_class = Random(1), SchoolClass.objects.get()
    pupils = list(school_class.pupils)[:-2]  # two were never there
    aptitudes = {pupil.id: Aptitude(rng.random()) for pupil in pupils}
    for days in (16, 9, 8, 1):
        start = timezone.now() - timedelta(days=days)
        store(
            [
                simulate(
                    new_table(game, options, 4, school=school_class.school, setting="class"),
                    pupils[first : first + 4],
                    aptitudes,
                    start,
                    rng,
                )
                for game, options in TOPICS
                for first in range(0, len(pupils), 4)
            ]
        )
    for entry in Entry.objects.filter(pupil__in=pupils, parts=None):
        for phase in TESTING:
            for kind in KINDS:
                columns = entry.columns(phase, kind)[: rng.randint(3, 8)]
                entry.parts.create(phase=phase, kind=kind, answers=list(map(sum, columns)))


if __name__ == "__main__":
    django.setup()
    main()
