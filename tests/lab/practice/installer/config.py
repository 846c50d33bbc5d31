"""The installer's checks and defaults for install-config.yaml."""

import ipaddress
import itertools
import json
import re

KNOWN = [
    "additionalTrustBundle",
    "additionalTrustBundlePolicy",
    "apiVersion",
    "arbiter",
    "baseDomain",
    "bootstrapInPlace",
    "capabilities",
    "compute",
    "controlPlane",
    "cpuPartitioningMode",
    "credentialsMode",
    "featureGates",
    "featureSet",
    "fips",
    "imageContentSources",
    "imageDigestSources",
    "metadata",
    "networking",
    "operatorPublishingStrategy",
    "platform",
    "proxy",
    "publish",
    "pullSecret",
    "sshKey",
]
SUBDOMAIN = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*")


def with_defaults(config):
    networking = {
        "networkType": "OVNKubernetes",
        "machineNetwork": [{"cidr": "10.0.0.0/16"}],
        "clusterNetwork": [{"cidr": "10.128.0.0/14", "hostPrefix": 23}],
        "serviceNetwork": ["172.30.0.0/16"],
    }
    return {
        **config,
        "networking": {**networking, **config.get("networking", {})},
        "controlPlane": {"name": "master", "replicas": 3, **config.get("controlPlane", {})},
        "compute": [{"name": "worker", "replicas": 3, **pool} for pool in config.get("compute") or [{}]],
    }


def _secret_is_valid(text):
    try:
        auths = json.loads(text)["auths"]
        return bool(auths) and all("auth" in each or "credsStore" in each for each in auths.values())
    except (TypeError, ValueError, KeyError):
        return False


def problems(config, minor):
    """Yield what the installer would refuse. Like it, they quote the bad value, even a secret."""

    def invalid(field, value, why):
        return f"{field}: Invalid value: {json.dumps(value)}: {why}"

    if config.get("apiVersion") != "v1":
        yield invalid("apiVersion", config.get("apiVersion"), 'install-config version must be "v1"')
    for field, value in [
        ("metadata.name", config.get("metadata", {}).get("name")),
        ("baseDomain", config.get("baseDomain")),
    ]:
        if not isinstance(value, str) or not SUBDOMAIN.fullmatch(value) or (field != "baseDomain" and len(value) > 54):
            yield invalid(field, value, "a lowercase RFC 1123 subdomain is required")
    if list(config.get("platform", {})) not in ([["none"]] if minor >= (4, 16) else [["none"], ["libvirt"]]):
        yield invalid(
            "platform", config.get("platform"), "must specify one of the platforms (aws, baremetal, none, ...)"
        )
    if not _secret_is_valid(config.get("pullSecret")):
        yield invalid("pullSecret", config.get("pullSecret"), "auths required")
    if "sshKey" in config and not re.search(r"^(ssh|ecdsa|sk)-\S+ AAAA", config["sshKey"], re.MULTILINE):
        yield invalid("sshKey", config["sshKey"], "ssh: no key found")
    if config.get("imageContentSources") and config.get("imageDigestSources"):
        yield invalid(
            "imageContentSources", "", "cannot set imageContentSources and imageDigestSources at the same time"
        )
    if config.get("publish", "External") not in ("External", "Internal"):
        yield invalid("publish", config["publish"], 'supported values: "External", "Internal"')
    if " " in config.get("proxy", {}).get("noProxy", ""):
        yield invalid("proxy.noProxy", config["proxy"], "noProxy must not have spaces")
    networking = config["networking"]
    if networking["networkType"] != "OVNKubernetes":
        yield invalid("networking.networkType", networking["networkType"], "is not supported, please use OVNKubernetes")
    ranges = [each["cidr"] for each in networking["machineNetwork"] + networking["clusterNetwork"]]
    for first, second in itertools.combinations(map(ipaddress.ip_network, ranges + networking["serviceNetwork"]), 2):
        if first.overlaps(second):
            yield invalid("networking", str(second), f"must not overlap with {first}")
