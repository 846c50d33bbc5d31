"""The exact names of all files that the collection makes in STATE_DIR/NAME. Anything else there is someone else's."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from .._basics import files
from .._release import cache

RECORD = "ocplab-cluster.json"
SECRETS = "ocplab-secrets.json"
SSH_KEY = "ssh-key"
SSH_PUBLIC_KEY = "ssh-key.pub"
DIAGNOSIS = "diagnosis.tar.gz"
# The directory of disks has a file of this name too.
HEADROOM = "ocplab-spare-room"
# Programs whose output cannot be known beforehand run in this directory, which is deleted whole.
SCRATCH = ".ocplab-scratch"
IN_PLACE_CONFIG = "bootstrap-in-place-for-live-iso.ign"
# What is kept of the installer's output, in install/.
INSTALLER_FILES = (
    ".openshift_install.log",
    ".openshift_install_state.json",
    "metadata.json",
    "bootstrap.ign",
    IN_PLACE_CONFIG,
    "master.ign",
    "worker.ign",
    "auth/kubeconfig",
    "auth/kubeadmin-password",
)
# The user's copies, in auth/. A cluster of format 1 may have known_hosts there too.
USER_FILES = (
    "kubeconfig",
    "ca.crt",
    "kubeadmin-password",
    "ssh-key",
    "ssh_config",
    "nodes.json",
    "oc",
    "known_hosts",
    "hosts",
)

# What a restored cluster has yet to take over. Each file is deleted when its part is done: see _cluster/handover.py.
INHERITED_KUBECONFIG = "install/inherited-kubeconfig"
REVOKED_KUBECONFIG = "install/revoked-kubeconfig"
INHERITED_KEY = "install/inherited-key.pub"
NEW_CLIENT_CA = "install/new-client-ca.crt"
NEW_PULL_SECRET = "install/new-pull-secret"
HANDOVER = (INHERITED_KUBECONFIG, REVOKED_KUBECONFIG, INHERITED_KEY, NEW_CLIENT_CA, NEW_PULL_SECRET)
# The owner's files for the spares' BMC. They are the collection's only while the first file has its heading.
BMC_FILES = ("auth/baremetalhosts.yaml", "auth/bmc-password", "auth/bmc.crt")
CONFIGS = (*(f"install/{name}" for name in INSTALLER_FILES), *(f"auth/{name}" for name in USER_FILES))
ALL_BUT_THE_RECORD = (*CONFIGS, *HANDOVER, *reversed(BMC_FILES), SSH_KEY, SSH_PUBLIC_KEY, DIAGNOSIS, HEADROOM)
# Innermost first. The last two are from format 1.
DIRECTORIES = ("install/auth", "install", "auth", "jobs", "snapshots")

SSH_CONFIG_HEADING = "# ocplab.libvirt writes this file again when the nodes change."
CA_HEADING = "# ocplab.libvirt writes this file again when the cluster's certificates change."
HOSTS_HEADING = "# From ocplab.libvirt. Add these lines to the hosts file of a machine that is to reach the cluster."
BMC_HEADING = "# ocplab.libvirt writes this file again when the spares change. It holds the BMC's password."
_BEGINNINGS = {
    "auth/hosts": HOSTS_HEADING,
    "auth/ca.crt": CA_HEADING,
    "auth/ssh_config": SSH_CONFIG_HEADING,
    "auth/nodes.json": '{"format": ',
}


def is_the_users(folder: Path, name: str) -> bool:
    """Tell whether the user has a file of their own under one of our names, which an earlier release did not use."""
    path = folder / name
    if name in BMC_FILES:
        return path.exists() and not files.read(folder / BMC_FILES[0]).startswith(BMC_HEADING)
    if name == "auth/oc":
        if path.is_symlink():
            return not cache.is_tool(path.readlink())
        return path.exists()
    return name in _BEGINNINGS and path.exists() and not files.read(path).startswith(_BEGINNINGS[name])


def own_paths(folder: Path, names: Iterable[str]) -> list[Path]:
    return [folder / name for name in names if not is_the_users(folder, name)]
