"""A cluster's definition as variables, from its record. The definition has no secret."""

from __future__ import annotations

import dataclasses
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from .._basics.values import GIB, MIB
from .._inputs import public_names
from .._model import addresses, lifetime, sizes
from .._model.plan import Plan
from .._model.variable import PREFIX, declared_in
from .._model.variables import NAT, AddOns, Settings
from .._openshift.redact import redact
from .._run.step import Result
from .._store import access
from .._store.record import Record

# These are written even at their defaults, since those depend on the host, the user or the release.
_ALWAYS = ("masters", "workers", "method", "master_vcpus", "master_memory", "master_disk", "ssh_keys")
_SECRET_KEY = re.compile(r'"[^"]*(passw|secret|token|credential)[^"]*":', re.IGNORECASE)


def _exact_size(count: int) -> str:
    return f"{count // MIB}M" if count % GIB else f"{count // GIB}G"


def _as_typed(reader: str, value: Any) -> Any:
    """Return a recorded value as a user would give it. `reader` is that of the variable's kind."""
    if reader == "size":
        return _exact_size(value)
    if reader == "disks":
        return list(map(_exact_size, value))
    if reader in ("pools", "spares"):
        readers = {"memory": "size", "disk": "size", "disks": "disks"}
        return [{key: _as_typed(readers.get(key, ""), inner) for key, inner in pool.items()} for pool in value]
    return value


def _settings(plan: Plan) -> dict[str, Any]:
    """Return the settings that differ from their defaults. Another host is to choose its own free subnets."""
    release = plan.current
    wanted = dataclasses.replace(plan.settings, release=release.pullspec, distribution=release.distribution)
    wanted = dataclasses.replace(
        wanted, ssh_keys=plan.ssh_keys, base_domain=public_names.service_of(wanted.base_domain)
    )
    wanted = dataclasses.replace(wanted, expires=lifetime.NEVER)
    if wanted.network == NAT and plan.network.subnet in addresses.candidates():
        wanted = dataclasses.replace(wanted, subnet=None)
    if plan.network.subnet6 and plan.network.subnet6.is_private:
        wanted = dataclasses.replace(wanted, subnet6=None)
    defaults = sizes.with_defaults(Settings(masters=wanted.masters), release)
    found = {}
    for variable in declared_in(Settings).values():
        value = vars(wanted)[variable.field]
        if variable.name in _ALWAYS or value != vars(defaults)[variable.field]:
            found[variable.name] = _as_typed(variable.kind.reader, value)
    return found


def _addons(addons: AddOns) -> dict[str, Any]:
    found = {name: vars(addons)[name] for name in ("admins", "storage_class", "storage_image", "image_registry")}
    found["operators"] = addons.operators
    wanted = {name: value for name, value in found.items() if value}
    return {**wanted, "default_catalogs": False} if addons.default_catalogs is False else wanted


def _holds_secret(record: Record, value: object) -> bool:
    text = json.dumps(value)
    return bool(_SECRET_KEY.search(text)) or redact(text, access.known_secrets(record)) != text


def _to_supply(record: Record, definition: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield each variable that the definition lacks, with what the user has to give."""
    addons = record.plan.addons
    if record.secrets.pull_secret:
        yield "pull_secret_file", "your pull secret"
    if record.secrets.proxy and "proxy" not in definition:
        yield "proxy", "the proxy's URL, with its password"
    if record.secrets.install_config and "install_config" not in definition:
        yield "install_config", f"the keys {', '.join(record.secrets.install_config)}"
    if addons.users:
        yield "users", f"a password for each of {', '.join(addons.users)}"
    if addons.tls_cert:
        yield "tls_cert_file", f"a certificate for {', '.join(addons.tls_cert['names'])}"
        yield "tls_key_file", "the key of that certificate"
    if addons.manifests is not None:
        yield "manifests", "your manifests, which may hold secrets"


def describe(record: Record) -> Result:
    """Return the variables that define the cluster, and the variables that the user has to add."""
    record.refuse_without_secrets()
    plan = record.plan
    definition = {"name": plan.name, **_settings(plan)}
    for name in ("proxy", "install_config"):
        value = vars(record.secrets)[name]
        if value and not _holds_secret(record, value):
            definition[name] = value
    definition.update(_addons(plan.addons))
    result: Result = {
        "version": plan.current.version,
        "definition": {PREFIX + name: value for name, value in definition.items()},
        "to_supply": {PREFIX + name: what for name, what in _to_supply(record, definition)},
    }
    if record.history.running_digest not in (None, plan.current.digest):
        result["warnings"] = [
            f"Cluster {plan.name} has been upgraded by other means, to {record.history.running_version}. "
            f"The definition names {plan.current.version}, the last release that the collection has installed."
        ]
    return result
