import os

import pytest


def needed(path, what):
    if path:
        return str(path)
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")
