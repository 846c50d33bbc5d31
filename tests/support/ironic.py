"""A standalone Ironic, set up as Metal3 sets it up: no Keystone, no message queue, and virtual media."""

import contextlib
import json
import subprocess

import pytest
from practice.places import CACHE

from .tools import sh, until

PROGRAMS = CACHE / "ironic/bin"
API = "http://127.0.0.1:6385/v1"
CONFIG = """
[DEFAULT]
auth_strategy = noauth
rpc_transport = none
log_file = {folder}/ironic.log
my_ip = 127.0.0.1
state_path = {folder}
enabled_hardware_types = redfish
enabled_boot_interfaces = redfish-virtual-media
enabled_deploy_interfaces = ramdisk
enabled_management_interfaces = redfish
enabled_power_interfaces = redfish
enabled_network_interfaces = noop
enabled_inspect_interfaces = redfish
enabled_bios_interfaces = no-bios
enabled_firmware_interfaces = no-firmware
enabled_raid_interfaces = no-raid
enabled_vendor_interfaces = no-vendor
[api]
host_ip = 127.0.0.1
[conductor]
automated_clean = false
[database]
connection = sqlite:///{folder}/ironic.db
[deploy]
http_root = {folder}
http_url = http://127.0.0.1:1
ramdisk_image_download_source = http
[dhcp]
dhcp_provider = none
[oslo_concurrency]
lock_path = {folder}
"""


def ask(method, path, body=None):
    options = ["--json", json.dumps(body)] if body else []
    command = ["curl", "-s", "--fail-with-body", "-X", method, "-H", "X-OpenStack-Ironic-API-Version: latest"]
    return json.loads(sh(*command, *options, f"{API}/{path}") or "{}")


def provision(node, verb, state):
    """Give Ironic an order for a node, and wait until the node is in this state."""
    ask("PUT", f"nodes/{node}/states/provision", {"target": verb})

    def has_ended():
        found = ask("GET", f"nodes/{node}")
        assert not found["last_error"], found["last_error"]
        return found["provision_state"] == state and not found["reservation"]

    until(has_ended)


@contextlib.contextmanager
def running(folder):
    if not PROGRAMS.is_dir():
        pytest.skip("`scripts/setup slow` installs Ironic")
    (folder / "ironic.conf").write_text(CONFIG.format(folder=folder))
    options = ["--config-file", folder / "ironic.conf"]
    sh(PROGRAMS / "ironic-dbsync", *options, "create_schema")
    with subprocess.Popen([PROGRAMS / "ironic", *options]) as server:
        try:
            until(lambda: "redfish" in sh("curl", "-s", f"{API}/drivers", check=False), 90)
            yield
        finally:
            server.terminate()
