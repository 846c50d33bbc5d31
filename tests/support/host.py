"""The Debian 13 host that tests/host/run boots."""

import os
import uuid
from pathlib import Path

from . import playbooks
from .tools import sh, until

PACKAGES_BEFORE = Path("/run/lab/host/packages-before")
INSTALL = "DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends </dev/null >/dev/null"
CONSOLE = "console-openshift-console.apps.lab.ocplab.test"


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


def resolve(name=None):
    return on_host(f"getent ahostsv4 {name or f'{uuid.uuid4().hex}.apps.lab.ocplab.test'}", check=False).split(" ")[0]


def console_from_outside():
    return sh("curl", "-sk", "--max-time", "5", "--connect-to", "::198.51.100.2:", f"https://{CONSOLE}", check=False)


def reboot():
    booted = on_host("cat /proc/sys/kernel/random/boot_id")
    on_host("systemctl reboot", check=False)
    try:
        until(lambda: on_host("cat /proc/sys/kernel/random/boot_id", check=False) not in ("", booted))
    finally:
        # pytest shows this if the host has not come back.
        print(sh("tail", "--lines=20", "/run/lab/host/boot.log"))
    on_host("systemctl is-system-running --wait", check=False)


def fit_libvirt_to_a_container():
    """A container has no device control groups or trusted attributes for libvirt to use.

    And small kernels lack the tc action with which its nftables backend mends checksums for old DHCP clients.
    """
    on_host("""
        printf 'namespaces = []\\ncgroup_controllers = []\\nremember_owner = 0\\n' >>/etc/libvirt/qemu.conf
        echo 'firewall_backend = "nftables"' >>/etc/libvirt/network.conf
        printf '#!/bin/sh\\ncase "$*" in *csum*) ;; *) exec /usr/sbin/tc "$@" ;; esac\\n' | install /dev/stdin /usr/local/sbin/tc
        systemctl restart libvirtd
    """)
