"""Runs the suite on private instances of PostgreSQL and Redis: `python -m tests.on_shared`."""

import os
import subprocess
import sys

from benchmarks.harness.services import Postgres, Redis

QUICK_ONES = "not (own_deployment or slow or exhaustive)"

if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        env = os.environ | {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        # The databases go with their server, and threads that still hold them would block a drop.
        options = ["--reuse-db", "-m", QUICK_ONES, *sys.argv[1:]]
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *options], env=env))
