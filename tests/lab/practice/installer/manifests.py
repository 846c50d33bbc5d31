"""The manifests that the installer makes from an install-config, as far as the lab's cluster or a test reads them."""

import yaml

from .. import ignition
from ..api import b64
from ..passwords import bcrypt


def domain_of(config):
    return f"{config['metadata']['name']}.{config['baseDomain'].removesuffix('.')}"


def _object(kind, name, namespace=None, group="config.openshift.io/v1", **fields):
    metadata = {"name": name, "namespace": namespace} if namespace else {"name": name}
    return {"apiVersion": group, "kind": kind, "metadata": metadata, **fields}


def _topology(count):
    return "SingleReplica" if count == 1 else "HighlyAvailable"


def _scheduling(config, infra_id):
    masters, workers = config["controlPlane"]["replicas"], sum(pool["replicas"] for pool in config["compute"])
    on_none = "none" in config["platform"]
    infrastructure = {
        "infrastructureName": infra_id,
        "platform": "None" if on_none else "Libvirt",
        "controlPlaneTopology": "HighlyAvailableArbiter" if "arbiter" in config else _topology(masters),
        "infrastructureTopology": _topology(workers or masters),
    }
    return {
        "manifests/cluster-infrastructure-02-config.yml": _object("Infrastructure", "cluster", status=infrastructure),
        "manifests/cluster-ingress-02-config.yml": _object(
            "Ingress",
            "cluster",
            spec={"domain": f"apps.{domain_of(config)}"},
            status={"defaultPlacement": "ControlPlane" if masters == 1 and on_none else "Workers"},
        ),
        "manifests/cluster-scheduler-02-config.yml": _object(
            "Scheduler", "cluster", spec={"mastersSchedulable": not workers}
        ),
    }


def no_proxy(config):
    networking, listed = config["networking"], config["proxy"].get("noProxy", "")
    ranges = [each["cidr"] for each in networking["machineNetwork"] + networking["clusterNetwork"]]
    always = [".cluster.local", ".svc", "127.0.0.1", "localhost", f"api-int.{domain_of(config)}"]
    entries = {*always, *ranges, *networking["serviceNetwork"], *filter(None, listed.split(","))}
    return "*" if listed == "*" else ",".join(sorted(entries))


def _mirror_set(config):
    entries = [
        {key.replace("sourcePolicy", "mirrorSourcePolicy"): value for key, value in each.items()}
        for each in config["imageDigestSources"]
    ]
    return _object("ImageDigestMirrorSet", "image-digest-mirror", spec={"imageDigestMirrors": entries})


def _machine_config(name, role, spec):
    item = _object("MachineConfig", name, group="machineconfiguration.openshift.io/v1", spec=spec)
    item["metadata"]["labels"] = {"machineconfiguration.openshift.io/role": role}
    return {f"openshift/99_openshift-machineconfig_{name}.yaml": item}


def render(state, build):
    """Return the text of each by its path."""
    config = state["config"]
    # The real one quotes whatever Go's parser would not read as text.
    copy = yaml.safe_dump({**config, "pullSecret": ""}, allow_unicode=True)
    pointer = ignition.pointer(domain_of(config), "worker", state["tls"]["root-ca"][0])
    found = {
        **_scheduling(config, state["infra_id"]),
        "manifests/cluster-config.yaml": _object(
            "ConfigMap", "cluster-config-v1", "kube-system", "v1", data={"install-config": copy}
        ),
        "manifests/cluster-dns-02-config.yml": _object("DNS", "cluster", spec={"baseDomain": domain_of(config)}),
        "manifests/cluster-network-02-config.yml": _object("Network", "cluster"),
        "manifests/cluster-proxy-01-config.yaml": _object(
            "Proxy", "cluster", status={"noProxy": no_proxy(config)} if "proxy" in config else {}
        ),
        "manifests/cvo-overrides.yaml": _object(
            "ClusterVersion", "version", "openshift-cluster-version", spec={"clusterID": state["cluster_id"]}
        ),
        "manifests/openshift-config-secret-pull-secret.yaml": _object(
            "Secret", "pull-secret", "openshift-config", "v1", data={".dockerconfigjson": b64(config["pullSecret"])}
        ),
        "openshift/99_feature-gate.yaml": _object("FeatureGate", "cluster"),
        "openshift/99_kubeadmin-password-secret.yaml": _object(
            "Secret", "kubeadmin", "kube-system", "v1", data={"kubeadmin": b64(bcrypt(state["password"]))}
        ),
        "openshift/99_openshift-cluster-api_worker-user-data-secret.yaml": _object(
            "Secret", "worker-user-data", "openshift-machine-api", "v1", data={"userData": b64(pointer)}
        ),
        "openshift/openshift-install-manifests.yaml": _object(
            "ConfigMap", "openshift-install-manifests", "openshift-config", "v1", data={"version": build.version}
        ),
    }
    for role in ("master", "worker"):
        if config.get("sshKey"):
            spec = {"config": {"passwd": {"users": [{"name": "core", "sshAuthorizedKeys": [config["sshKey"]]}]}}}
            found.update(_machine_config(f"99-{role}-ssh", role, spec))
        if len(config["networking"]["serviceNetwork"]) == 2 and build.minor >= (4, 20):
            found.update(_machine_config(f"99-dual-stack-{role}", role, {"kernelArguments": ["ip=dhcp,dhcp6"]}))
    if config.get("imageDigestSources"):
        found["manifests/image-digest-mirror-set.yaml"] = _mirror_set(config)
    if "osImageStream" in config:
        found["openshift/99_osimagestream.yaml"] = _object(
            "OSImageStream",
            "cluster",
            group="machineconfiguration.openshift.io/v1",
            spec={"defaultStream": config["osImageStream"]},
        )
    return {path: yaml.safe_dump(each) for path, each in found.items()}
