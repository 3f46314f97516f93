"""Lets a server's class play its open placement round. A third each know 2, 5 and 8 tables."""

import django

TABLES = (2, 10, 5, 3, 4, 6, 9, 8)
KNOWN = (TABLES[:2], TABLES[:5], TABLES)


def main():
    from games.assignments.models import Assignment
    from tests.plans.playing import play_round

    placement = Assignment.objects.get()
    for number, pupil in enumerate(placement.school_class.pupils):
        play_round(placement, pupil, lambda asked, known=KNOWN[number % 3]: asked.table in known)


if __name__ == "__main__":
    django.setup()
    main()
