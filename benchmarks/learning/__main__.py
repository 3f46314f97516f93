"""Run it with `.venv/bin/python -m benchmarks.learning`. It is seeded, and stores nothing."""

import argparse
import os

import django


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "schoolgames.settings"
    django.setup()
    from benchmarks.learning.jumps import fairness, matched, naming, planning
    from benchmarks.learning.levels import change, levels, ranking
    from benchmarks.learning.recall import aims
    from benchmarks.learning.tens import tens

    every = (levels, change, ranking, aims, tens, fairness, planning, matched, naming)
    tables = {table.__name__: table for table in every}

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=tables, action="append")
    parser.add_argument("--size", type=int, default=400, help="children in a row; a multiple of 16")
    arguments = parser.parse_args()
    for name in arguments.only or tables:
        for number, row in enumerate(tables[name](arguments.size)):
            print(f"| {' | '.join(map(str, row))} |", flush=True)
            if number == 0:
                print("| --- " * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
