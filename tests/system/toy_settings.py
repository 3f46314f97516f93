"""The real settings, with the one line that registers the toy game."""

from schoolgames.settings import *  # noqa: F403
from schoolgames.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.toy"]
