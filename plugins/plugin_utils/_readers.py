"""Turn a value as the user gave it into its one clean form. There is a method for each kind in _model/kinds.py.

Each takes the value and the name to blame, and raises a Failure that never quotes a secret.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
from dataclasses import dataclass
from typing import Any

from ..module_utils._basics import no_proxy, values, version
from ..module_utils._basics.errors import Failure
from ..module_utils._basics.packages import PACKAGES
from ..module_utils._basics.reference import Reference
from ..module_utils._host import ssh_keys
from ..module_utils._model import addresses, lifetime, names
from ..module_utils._model.kinds import PREFLIGHT_CHECKS
from ..module_utils._model.variable import PREFIX, Variable
from ..module_utils._model.variables import ADD_ONS, RECORDED
from ..module_utils._openshift import htpasswd, nodes, overrides
from ..module_utils._release import request
from ..module_utils._release.certificates import ca_bundle
from ..module_utils._release.mirrors import image_mirrors
from ..module_utils._release.proxy import proxy_url
from ..module_utils._release.pull_secret import PullSecret
from . import _hardware, _networks, _whole_install_config
from ._inputs import AsTyped, Files, is_yaml_text, list_in, structured

_OPERATOR_KEYS = ("name", "channel", "catalog", "namespace", "version", "state")


def _check_manifest(manifest: Any, number: int, name: str) -> None:
    if isinstance(manifest, dict) and manifest.keys() >= {"variant", "version"}:
        raise Failure(name, f"manifest {number} is a Butane config", "Convert it with `butane`, and give the result.")
    try:
        is_whole = manifest["apiVersion"] and manifest["kind"] and manifest["metadata"]["name"]
    except (KeyError, TypeError):
        is_whole = False
    if not is_whole:
        raise Failure(name, f"manifest {number} must have apiVersion, kind and metadata.name")


def _identity(manifest: dict[str, Any]) -> str:
    """Return a text that identical copies of a manifest share."""
    return json.dumps(manifest, sort_keys=True)


def _zone_name(value: Any, name: str) -> str:
    zone = values.text(value, name).lower()
    if not re.fullmatch(r"[\w/+-]{1,32}", zone):
        raise Failure(name, f"{values.shown(zone)} is not a firewalld zone", "`firewall-cmd --get-zones` lists them.")
    return zone


def _operator(entry: Any, name: str) -> dict[str, str]:
    if not isinstance(entry, dict):
        entry = {"name": entry}
    found = {}
    for typed, value in entry.items():
        key = str(typed).strip().lower()
        if key not in _OPERATOR_KEYS:
            raise values.unknown_key(name, key, _OPERATOR_KEYS)
        if isinstance(value, float):
            raise Failure(name, f"YAML has read the {key} {value} as a number", "Put it in quotes.")
        if value in (None, ""):
            continue
        found[key] = values.text(value, f"{name} ({key})")
        if key == "state":
            found[key] = values.choice(value, f"{name} ({key})", ("present", "absent"))
        elif key not in ("channel", "version"):
            found[key] = values.dns_name(value, f"{name} ({key})")
    if found.get("state") == "present":
        del found["state"]
    if "name" not in found:
        raise Failure(name, "an entry has no name", "Write it like [{name: lvms-operator, channel: stable}].")
    return found


@dataclass(frozen=True)
class Readers:
    files: Files

    def read(self, variable: Variable, value: Any, name: str) -> Any:
        return getattr(self, variable.kind.reader)(value, name, *variable.kind.limits)

    text = staticmethod(values.text)
    boolean = staticmethod(values.boolean)
    whole_number = staticmethod(values.integer)
    duration = staticmethod(values.duration)
    age = staticmethod(values.age)
    expiry = staticmethod(lifetime.parse)
    domain = staticmethod(values.dns_name)
    cluster_name = staticmethod(names.cluster_name)
    snapshot_name = staticmethod(names.snapshot_name)
    subnet6 = staticmethod(addresses.subnet6)
    release = staticmethod(request.release_text)
    architecture = staticmethod(version.architecture)
    proxy = staticmethod(proxy_url)
    size = staticmethod(_hardware.size)
    disks = staticmethod(_hardware.disks)
    nics = staticmethod(_hardware.nics)
    pools = staticmethod(_hardware.pools)
    spares = staticmethod(_hardware.spares)

    def one_of(self, value: Any, name: str, *words: str) -> str:
        return values.choice(value, name, words)

    def masters(self, value: Any, name: str) -> int:
        with contextlib.suppress(Failure):
            if (count := values.integer(value, name, 1, 3)) != 2:
                return count
        raise values.invalid(name, value, "1 or 3")

    def host_path(self, value: Any, name: str) -> str:
        return values.host_path(value, name, expand=False)

    def host_paths(self, value: Any, name: str) -> list[str]:
        """A path may hold spaces, so in text only commas and line ends separate them."""
        parts = list_in(value)
        if not isinstance(parts, list):
            parts = re.split(r"[,\n]", values.text(value, name))
        return [self.host_path(part, name) for part in parts if str(part).strip()]

    def location(self, value: Any, name: str) -> str:
        return values.location(value, name, expand=False)

    def controller_directory(self, value: Any, name: str) -> str:
        path = self.files.locate(value, name)
        if path.exists() and not path.is_dir():
            raise Failure(name, f"{path} is not a directory", "Give the directory on the controller to put it in.")
        return str(path.absolute())

    def controller_file(self, value: Any, name: str) -> str:
        """Return the path of a file that a job writes. A relative path starts from the current directory."""
        text = values.text(value, name)
        path = os.path.abspath(os.path.expanduser(text))
        is_other_thing = os.path.exists(path) and not os.path.isfile(path)
        if is_other_thing or not text.isprintable() or not os.access(os.path.dirname(path), os.W_OK | os.X_OK):
            raise values.invalid(
                name, value, "the path of a file on the controller, in a directory that you may write to"
            )
        return path

    def _public_pem(self, value: Any, name: str) -> str:
        """Return PEM text that is given as it is, or by its path."""
        text = values.text(value, name)
        return text + "\n" if "-----BEGIN " in text else self.files.text(value, name)

    def pull_secret(self, value: Any, name: str) -> str:
        return PullSecret.parse(value, name).text

    def pull_secret_file(self, value: Any, name: str) -> str:
        if isinstance(value, dict):
            raise Failure(name, "it holds a file's content, where a path is needed", "Set ocplab_pull_secret instead.")
        return self.pull_secret(self.files.text(value, name), name)

    def ca_file(self, value: Any, name: str) -> str:
        return ca_bundle(self._public_pem(value, name), name)

    def signing_key_file(self, value: Any, name: str) -> str:
        text = self._public_pem(value, name).replace("\r\n", "\n").strip() + "\n"
        if "-----BEGIN PGP PUBLIC KEY BLOCK-----" not in text:
            raise Failure(name, "it holds no armored OpenPGP public key", "Write it with `gpg --armor --export`.")
        return text

    def ssh_keys(self, value: Any, name: str) -> list[str]:
        """Each entry is a key, or the path of a file of keys."""
        texts = []
        for entry in values.as_list(list_in(value)):
            text = values.text(entry, name)
            if re.search(r"\s\S{40}|^(ssh|ecdsa|sk)-\S+\s|PRIVATE KEY", text):
                texts.append(text)
            elif text:
                texts.append(self.files.text(text, name))
        return ssh_keys.public_keys(texts, name)

    def no_proxy(self, value: Any, name: str) -> list[str]:
        entries = values.items(list_in(value), name)
        return no_proxy.parse([cidr for entry in entries for cidr in _networks.as_subnets(entry)], name)

    def subnet(self, value: Any, name: str) -> str:
        subnets = _networks.as_subnets("".join(values.text(value, name).split()))
        return addresses.subnet(subnets[0] if len(subnets) == 1 else value, name)

    def ports(self, value: Any, name: str) -> list[str]:
        return _networks.port_ranges(values.items(list_in(value), name), name)

    def packages(self, value: Any, name: str) -> dict[str, list[str]]:
        given = structured(value, name)
        if not isinstance(given, dict):
            raise Failure(name, "must be a mapping of needs to packages", "Write it like {qemu-x86_64: [qemu-kvm]}.")
        found = {}
        for key, listed in given.items():
            need = values.text(key, name).lower()
            if need not in PACKAGES:
                raise values.unknown_key(name, need, list(PACKAGES))
            found[need] = values.items(listed, name)
            for package in found[need]:
                if not re.fullmatch(r"[A-Za-z0-9][-+.:=~_A-Za-z0-9]*", package):
                    raise values.invalid(f"{name} ({need})", package, "the name of a package")
        return found

    def check_names(self, value: Any, name: str) -> list[str]:
        found = set()
        for word in values.items(list_in(value), name):
            found.add(values.choice(word.replace("-", "_"), f"Each entry of {name}", PREFLIGHT_CHECKS))
        return sorted(found)

    def setting_names(self, value: Any, name: str) -> list[str]:
        found = set()
        for word in values.items(list_in(value), name):
            setting = word.lower().removeprefix(PREFIX).replace("pull_secret_file", "pull_secret")
            found.add(values.choice(setting, f"Each entry of {name}", [*RECORDED, *ADD_ONS]))
        return sorted(found)

    def zone_names(self, value: Any, name: str) -> list[str]:
        return values.items(list_in(value), name, _zone_name)

    def user_names(self, value: Any, name: str) -> list[str]:
        return values.items(list_in(value), name, htpasswd.user_name)

    def users(self, value: Any, name: str) -> dict[str, str]:
        return htpasswd.users(structured(value, name, AsTyped), name)

    def install_config(self, value: Any, name: str) -> overrides.Config:
        if isinstance(value, str) and not is_yaml_text(value):
            value = self.files.text(value, name)
        config = structured(value, name)
        _whole_install_config.refuse(config, name)
        for section in config.values() if isinstance(config, dict) else ():
            for key, entries in section.items() if isinstance(section, dict) else ():
                if str(key).strip().lower() == "noproxy" and entries:
                    section[key] = ",".join(self.no_proxy(entries, f"{name} (proxy.noProxy)"))
        return overrides.parse(config, name)

    def documents(self, value: Any, name: str) -> list[Any]:
        return self.files.yaml_documents(value, name)

    def image_mirrors(self, value: Any, name: str) -> list[dict[str, Any]]:
        return image_mirrors(self.documents(value, name), name)

    def manifests(self, value: Any, name: str) -> list[dict[str, Any]]:
        found: list[Any] = []
        for document in self.documents(value, name):
            if isinstance(document, dict) and str(document.get("kind")).endswith("List") and "items" in document:
                found += values.as_list(document["items"] or [])
            else:
                found.append(document)
        for number, manifest in enumerate(found, 1):
            _check_manifest(manifest, number, name)
        # oc-mirror writes its signatures both as JSON and as YAML.
        return list({_identity(manifest): manifest for manifest in found}.values())

    def nodes(self, value: Any, name: str) -> Any:
        listed = structured(value, name)
        nodes.parse_nodes(listed, name)
        return listed

    def image(self, value: Any, name: str) -> str:
        return str(Reference.parse(values.text(value, name), name))

    def operators(self, value: Any, name: str) -> list[dict[str, str]]:
        if isinstance(value, str) and is_yaml_text(value):
            value = structured(value, name, AsTyped)
        elif isinstance(value, str):
            value = values.items(value, name)
        found = [_operator(entry, name) for entry in values.as_list(value)]
        if len({entry["name"] for entry in found}) < len(found):
            raise Failure(name, "it has one package twice", "Leave one out.")
        return found

    def tls_cert_file(self, value: Any, name: str) -> dict[str, Any]:
        # Only a run that has a certificate pays for loading this.
        from . import _tls

        return _tls.certificate(self.files.text(value, name), name)

    def tls_key_file(self, value: Any, name: str) -> str:
        from . import _tls

        return _tls.key(self.files.text(value, name), name)
