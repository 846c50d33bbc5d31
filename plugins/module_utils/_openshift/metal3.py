"""The objects with which Metal3 takes machines over."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

_BOOT_MODES = {"bios": "legacy", "uefi": "UEFI", "secure-boot": "UEFISecureBoot"}
# The only namespace that a cluster's own Metal3 watches by default.
DEFAULT_NAMESPACE = "openshift-machine-api"


class BareMetalHost(NamedTuple):
    """One machine. `bmc_url` is the https address of its Redfish system."""

    name: str
    namespace: str
    mac: str
    firmware: str
    bmc_url: str


def _documents(host: BareMetalHost, user: str, password: str) -> str:
    """Every value is quoted, since a name such as `no` or a MAC of digits alone would not stay text."""
    name, secret, namespace = map(json.dumps, (host.name, f"{host.name}-bmc", host.namespace))
    return f"""---
apiVersion: v1
kind: Secret
metadata:
  name: {secret}
  namespace: {namespace}
stringData:
  username: {json.dumps(user)}
  password: {json.dumps(password)}
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: {name}
  namespace: {namespace}
spec:
  online: true
  bootMACAddress: {json.dumps(host.mac)}
  bootMode: {_BOOT_MODES[host.firmware]}
  rootDeviceHints:
    deviceName: /dev/vda
  bmc:
    address: {json.dumps(host.bmc_url.replace("https", "redfish-virtualmedia", 1))}
    credentialsName: {secret}
    disableCertificateVerification: true
"""


def manifests(hosts: Sequence[BareMetalHost], user: str, password: str) -> str:
    """Return YAML for `oc apply`: the namespaces, and each machine with the Secret of its BMC's login."""
    text = ""
    for namespace in sorted({host.namespace for host in hosts} - {DEFAULT_NAMESPACE}):
        text += f"---\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: {json.dumps(namespace)}\n"
    return text + "".join(_documents(host, user, password) for host in hosts)
