"""install-config.yaml."""

from __future__ import annotations

import ipaddress
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._basics.errors import Failure

Config = dict[str, Any]
_NETWORKING = {
    "networkType": "OVNKubernetes",
    "clusterNetwork": [{"cidr": "10.128.0.0/14", "hostPrefix": 23}],
    "serviceNetwork": ["172.30.0.0/16"],
}
# The collection plans by these, so they have a variable of their own.
_OWNED = {
    "metadata.name": "Set ocplab_name.",
    "baseDomain": "Set ocplab_base_domain.",
    "platform": "Leave it out: it is always `none`.",
    "bootstrapInPlace": "Leave it out: a bootstrap VM is always used.",
    "arbiter": "Leave it out: there are no arbiter nodes.",
    "pullSecret": "Set ocplab_pull_secret.",
    "sshKey": "Set ocplab_ssh_keys.",
    "controlPlane.replicas": "Set ocplab_masters.",
    "compute.replicas": "Set ocplab_workers.",
    "networking.machineNetwork": "Set ocplab_subnet.",
    "imageContentSources": "Set ocplab_image_mirrors.",
    "imageDigestSources": "Set ocplab_image_mirrors.",
}


def merged(base: Mapping[str, Any], extra: Mapping[str, Any]) -> Config:
    """Mappings merge; any other value replaces; an empty one leaves the base as it is."""
    result = dict(base)
    for key, value in extra.items():
        if isinstance(value, Mapping) and isinstance(result.get(key), Mapping):
            result[key] = merged(result[key], value)
        elif value not in (None, ""):
            result[key] = value
    return result


def inner_networks(extra: Config) -> dict[str, ipaddress.IPv4Network | ipaddress.IPv6Network]:
    """Return the networks of the pods and services, each with a name for messages."""
    networking = merged(_NETWORKING, extra.get("networking") or {})
    ranges = [("pod", each["cidr"]) for each in networking["clusterNetwork"]]
    ranges += [("service", each) for each in networking["serviceNetwork"]]
    return {f"the cluster's {kind} network {cidr}": ipaddress.ip_network(str(cidr)) for kind, cidr in ranges}


def overrides(value: object, name: str) -> Config:
    """Check what the user wants merged in. `compute` becomes the one pool's mapping."""
    if not isinstance(value, dict):
        raise Failure(name, "it is not a mapping", "Write it like {fips: true}.")
    extra = dict(value)
    if isinstance(extra.get("compute"), list) and len(extra["compute"]) == 1:
        extra["compute"] = extra["compute"][0]
    for key in ("metadata", "controlPlane", "compute", "networking", "proxy"):
        if not isinstance(extra.get(key) or {}, dict):
            raise Failure(name, f"its {key} is not a single mapping", "Correct it.")
    for path, remedy in _OWNED.items():
        outer, _, inner = path.partition(".")
        if outer in extra and (not inner or inner in (extra[outer] or {})):
            raise Failure(name, f"it sets {path}, which the collection sets itself", remedy)
    try:
        inner_networks(extra)
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(name, f"its clusterNetwork or serviceNetwork is malformed ({error})", "Correct it.") from None
    return extra


@dataclass(frozen=True)
class Wishes:
    name: str
    base_domain: str
    masters: int
    workers: int
    subnet: str
    ssh_keys: Sequence[str]
    pull_secret: str = field(repr=False)
    ca: str | None = None
    mirrors: Sequence[Mapping[str, Any]] = ()
    proxy: str | None = field(default=None, repr=False)
    no_proxy: Sequence[str] = ()
    extra: Config = field(default_factory=dict, repr=False)


def build(wishes: Wishes) -> Config:
    def pool(name: str, replicas: int) -> Config:
        return {"name": name, "replicas": replicas, "platform": {}}

    config: Config = {
        "apiVersion": "v1",
        "metadata": {"name": wishes.name},
        "baseDomain": wishes.base_domain,
        "platform": {"none": {}},
        "controlPlane": pool("master", wishes.masters),
        # The true count: with none, the installer makes the masters schedulable.
        "compute": pool("worker", wishes.workers),
        "networking": {**_NETWORKING, "machineNetwork": [{"cidr": wishes.subnet}]},
        "pullSecret": wishes.pull_secret,
        "sshKey": "\n".join(wishes.ssh_keys),
    }
    if wishes.ca:
        config.update(additionalTrustBundle=wishes.ca, additionalTrustBundlePolicy="Always")
    if wishes.mirrors:
        config["imageDigestSources"] = list(wishes.mirrors)
    if wishes.proxy:
        direct = [f".{wishes.name}.{wishes.base_domain}", wishes.subnet, *wishes.no_proxy]
        no_proxy = "*" if "*" in direct else ",".join(each.lstrip("*") for each in direct)
        config["proxy"] = {"httpProxy": wishes.proxy, "httpsProxy": wishes.proxy, "noProxy": no_proxy}
    config = merged(config, wishes.extra)
    return {**config, "compute": [config["compute"]]}
