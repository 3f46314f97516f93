"""Run it with `.venv/bin/python -m benchmarks.learning`. It is seeded, and needs no database."""

import argparse
import os

import django


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "schoolgames.settings"
    django.setup()
    from benchmarks.learning.figures import TABLES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, action="append")
    parser.add_argument("--size", type=int, default=200, help="children in a row; a multiple of 4")
    arguments = parser.parse_args()
    for name in arguments.only or TABLES:
        for number, row in enumerate(TABLES[name](arguments.size)):
            print(f"| {' | '.join(map(str, row))} |", flush=True)
            if number == 0:
                print("| --- " * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
