"""`create manifests` and `create ignition-configs`."""

import json
import os
import secrets
import shutil
import uuid

import yaml

from .. import ignition, pki
from ..api import kubeconfig
from ..places import switch
from .config import KNOWN, problems, with_defaults

STATE = ".openshift_install_state.json"
FAILED = 'failed to fetch Master Machines: failed to load asset "Install Config": failed to create install config'


def _write(path, text):
    path.parent.mkdir(mode=0o750, exist_ok=True)
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o640)) as file:
        file.write(text)


def _load(folder, log, build):
    """Return the state. What an earlier run left in it is reused, certificates included."""
    state = json.loads((folder / STATE).read_text()) if (folder / STATE).exists() else {}
    source = folder / "install-config.yaml"
    if source.exists():
        config = yaml.safe_load(source.read_text())
        for key in [key for key in config if key not in KNOWN][:1]:
            log(
                "warning",
                "failed to parse first occurrence of unknown field: failed to unmarshal install-config.yaml: "
                f'error unmarshaling JSON: while decoding JSON: json: unknown field "{key}"',
            )
        state["config"] = with_defaults(config)
        if found := list(problems(state["config"], build.minor)):
            log.fail(3, f'{FAILED}: invalid "install-config.yaml" file: [{", ".join(found)}]')
        log("info", "Consuming Install Config from target directory")
        source.unlink()
    elif "config" not in state:
        log.fail(1, 'failed to fetch Install Config: failed to generate asset "Platform": failed UserInput: EOF')
    if "ca" not in state:
        override = os.environ.get("OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE")
        if override:
            log("warning", f"Found override for release image ({override}). Please be warned, this is not advised")
        ca = pki.issue("root-ca")
        state.update(
            ca=ca,
            signer=pki.issue("kubelet-signer", hours=float(switch("certificate-hours", 24))),
            admin=pki.issue("system:admin", ca, organisations=["system:masters"]),
            password="-".join(secrets.token_hex(3)[:5] for _ in range(4)),
            cluster_id=str(uuid.uuid4()),
            infra_id=f"{state['config']['metadata']['name'][:21]}-{secrets.token_hex(3)[:5]}",
            release=override or build.image,
        )
    _write(folder / STATE, json.dumps(state))
    return state


def manifests(folder, log, build):
    config = _load(folder, log, build)["config"]
    schedulable = not any(pool["replicas"] for pool in config["compute"])
    scheduler = {
        "apiVersion": "config.openshift.io/v1",
        "kind": "Scheduler",
        "spec": {"mastersSchedulable": schedulable},
    }
    _write(folder / "manifests/cluster-scheduler-02-config.yml", yaml.safe_dump(scheduler))
    (folder / "openshift").mkdir(mode=0o750, exist_ok=True)
    log("info", f"Manifests created in: {folder}/manifests and {folder}/openshift")


def ignition_configs(folder, log, build):
    state = _load(folder, log, build)
    config, (ca, ca_key) = state["config"], state["ca"]
    domain = f"{config['metadata']['name']}.{config['baseDomain']}"
    assets = {
        "id": state["infra_id"],
        "install-config.yaml": yaml.safe_dump(config),
        "release-image": state["release"],
        "installer-version": build.version,
        "tls/root-ca.crt": ca,
        "tls/root-ca.key": ca_key,
        "tls/kubelet-signer.crt": state["signer"][0],
    }
    for name, title in [("manifests", "Common Manifests"), ("openshift", "Openshift Manifests")]:
        if (folder / name).exists():
            found = [each for each in sorted((folder / name).iterdir()) if each.suffix in (".yaml", ".yml", ".json")]
            assets.update({f"{name}/{each.name}": each.read_text() for each in found})
            log("info", f"Consuming {title} from target directory")
            shutil.rmtree(folder / name)
    files = {f"/opt/openshift/{path}": text for path, text in assets.items()}
    _write(
        folder / "bootstrap.ign",
        ignition.machine(state["infra_id"], "bootstrap", domain, config.get("sshKey", ""), files),
    )
    for role in ("master", "worker"):
        _write(folder / f"{role}.ign", ignition.pointer(domain, role, ca))
    metadata = {
        "clusterName": config["metadata"]["name"],
        "clusterID": state["cluster_id"],
        "infraID": state["infra_id"],
    }
    if "libvirt" in config["platform"]:
        metadata["libvirt"] = {"uri": config["platform"]["libvirt"]["URI"]}
    _write(folder / "metadata.json", json.dumps(metadata))
    _write(folder / "auth/kubeconfig", kubeconfig(f"https://api.{domain}:6443", ca, state["admin"]))
    _write(folder / "auth/kubeadmin-password", state["password"])
    log("info", f"Ignition-Configs created in: {folder} and {folder}/auth")
