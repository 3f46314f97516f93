"""Runs the unit tests of the browser's scripts, which lie beside this file."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.needs import needed

SCRIPTS = sorted(Path(__file__).parent.glob("*.test.mjs"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_the_browsers_logic(script):
    node = needed(shutil.which("node"), "Node")
    run = subprocess.run([node, "--test", script], capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stdout + run.stderr
