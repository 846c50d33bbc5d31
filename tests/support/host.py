"""The Debian 13 host that tests/host/run boots."""

import os
from pathlib import Path

from . import playbooks
from .tools import sh

PACKAGES_BEFORE = Path("/run/lab/host/packages-before")


def on_host(script, *, user="root", check=True):
    return sh("ssh", "labhost", *(["sudo"] if user == "root" else []), "bash -e", stdin=script, check=check)


def packages():
    return set(on_host("dpkg-query -W").splitlines())


def play(playbook, *options, **settings):
    # Molecule's own settings are not a user's.
    environment = {"ANSIBLE_CONFIG": "/dev/null.cfg", "ANSIBLE_FORCE_COLOR": "0", "ANSIBLE_PIPELINING": "1"}
    return playbooks.play(
        playbook, "-i", os.environ["OCPLAB_HOST_INVENTORY"], *options, hosts="labhost", env=environment, **settings
    )
