"""`.venv` follows a change of Python."""

import shutil

import pytest

from scripts import bootstrap

pytestmark = [pytest.mark.own_deployment, pytest.mark.slow]


@pytest.fixture
def venv(tmp_path, monkeypatch):
    monkeypatch.setattr(bootstrap, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / ".venv/bin/python")
    bootstrap.make_environment()
    (bootstrap.VENV / "installed-run").touch()
    return bootstrap.VENV


def uninstall(venv):
    (venv / "bin/python").unlink()
    (venv / "bin/python").symlink_to(venv / "gone")


def upgrade_in_place(venv):
    (packages,) = (venv / "lib").iterdir()
    shutil.move(packages, packages.with_name("python3.10"))


def leave_a_launcher_that_fails(venv):
    """As on Windows, where it is a program of its own."""
    (venv / "bin/python").unlink()
    (venv / "bin/python").write_text("#!/bin/sh\nexit 103\n")
    (venv / "bin/python").chmod(0o700)


@pytest.mark.exhaustive
@pytest.mark.parametrize("change", [uninstall, upgrade_in_place, leave_a_launcher_that_fails])
def test_an_environment_whose_python_has_gone_is_made_afresh(venv, change):
    change(venv)
    assert bootstrap.python_behind(bootstrap.PYTHON) is None
    bootstrap.make_environment()
    assert bootstrap.python_behind(bootstrap.PYTHON)
    assert not (venv / "installed-run").exists()


def test_an_environment_of_the_same_python_is_kept(venv):
    bootstrap.make_environment()
    assert (venv / "installed-run").exists()
