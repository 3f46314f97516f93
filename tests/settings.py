"""The real settings, pointed away from whatever installation the environment names."""

import atexit
import os
import shutil
import tempfile

for variable in list(os.environ):
    if variable.startswith("SCHOOLGAMES_") or variable in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[variable]
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ.get("TEST_REDIS_URL", "")
os.environ["SCHOOLGAMES_DATA_DIR"] = tempfile.mkdtemp(prefix="schoolgames-tests-")
atexit.register(shutil.rmtree, os.environ["SCHOOLGAMES_DATA_DIR"], ignore_errors=True)

from schoolgames.settings import *  # noqa: E402, F403
from schoolgames.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:  # on disk, so that threads share it as they do in the server
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
