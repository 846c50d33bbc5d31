"""The tests change libvirt, /etc/hosts and the firewall, so they refuse to run anywhere but in a practice lab."""

import os

import pytest
from practice import places


def pytest_sessionstart(session):
    if "OCPLAB_LAB_VARS" not in os.environ or not (places.RUN / "ready").exists():
        pytest.exit("Run the tests in the practice lab: tests/lab/run pytest ...", returncode=2)


@pytest.fixture
def data():
    if not places.SHARED_DATA.is_dir():
        pytest.skip(f"the real schemas, streams, logs and dumps are not in {places.SHARED_DATA}")
    return places.SHARED_DATA


@pytest.fixture
def switch():
    """switch(name, text) turns one of the lab's switches on for this test, and switch(name, None) off."""
    used = set()

    def turn(name, text=""):
        used.add(path := places.SWITCHES / name)
        path.unlink(missing_ok=True) if text is None else path.write_text(str(text))

    yield turn
    for path in used:
        path.unlink(missing_ok=True)
