"""Read the variables for extra disks, extra NICs, pools of workers and spare machines."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from ..module_utils._basics import values
from ..module_utils._basics.errors import Failure
from ..module_utils._model import names
from ..module_utils._model import pools as pool_model
from ._inputs import AsTyped, is_yaml_text, structured

MAX_DISKS, MAX_NICS = 16, 8
_LARGEST_SIZE = 2**50
_EFFECTS = {effect.lower(): effect for effect in ("NoSchedule", "PreferNoSchedule", "NoExecute")}
_LABEL_WORD = r"[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?"


def size(value: Any, name: str, least: int) -> int:
    """Return bytes, in whole MiB."""
    count = values.size(value, name)
    if not least <= count <= _LARGEST_SIZE:
        limits = f"{values.format_size(least)} and {values.format_size(_LARGEST_SIZE)}"
        raise values.invalid(name, value, f"a size between {limits}")
    return count - count % values.MIB


def _entries(value: Any, name: str, most: int) -> list[Any]:
    """Return a list, which may be given as YAML text, as one entry, or as text with commas."""
    if isinstance(value, str) and is_yaml_text(value):
        value = structured(value, name, AsTyped)
    elif isinstance(value, str):
        value = [part for part in re.split("[,;]", value) if part.strip()]
    listed = values.as_list(value)
    if len(listed) > most:
        raise Failure(name, f"it has {len(listed)} entries", f"Give at most {most}.")
    return listed


def _with_lower_keys(value: Any, name: str, example: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise values.invalid(name, value, f"a mapping such as {example}")
    return {str(key).strip().lower(): inner for key, inner in value.items() if inner not in (None, "")}


def disks(value: Any, name: str) -> list[int]:
    return [size(entry, name, values.MIB) for entry in _entries(value, name, MAX_DISKS)]


def nics(value: Any, name: str) -> list[dict[str, str]]:
    example, found = "[{network: san}, {bridge: br0}]", []
    for entry in _entries(value, name, MAX_NICS):
        nic = _with_lower_keys(entry, f"Each entry of {name}", "{network: san} or {bridge: br0}")
        for key in nic.keys() - {"network", "bridge"}:
            raise values.unknown_key(name, key, ("network", "bridge"))
        if list(nic) not in (["network"], ["bridge"]):
            raise Failure(name, "each NIC has just one key, network or bridge", f"Write it like {example}.")
        ((kind, source),) = nic.items()
        source = values.text(source, name)
        if not source or not source.isprintable() or "/" in source:
            raise Failure(name, f"{values.shown(source)} is not the name of a {kind}", f"Write it like {example}.")
        found.append({kind: source})
    return found


def _label_parts(key: Any, value: Any, name: str) -> tuple[str, str]:
    """Return a key and a value that Kubernetes takes for a label or a taint."""
    if isinstance(value, float):
        raise Failure(name, f"YAML has read the value of {key} as a number", "Put it in quotes.")
    if isinstance(value, bool):
        value = str(value).lower()
    key, value = values.text(key, name), values.text(value if value is not None else "", name)
    if not re.fullmatch(rf"([a-z0-9][-.a-z0-9]{{0,252}}/)?{_LABEL_WORD}", key):
        raise Failure(name, f"{key!r} is not a key that Kubernetes takes", "Write it like example.com/storage.")
    if not re.fullmatch(f"({_LABEL_WORD})?", value):
        raise Failure(name, f"the value of {key} is not one that Kubernetes takes", "Use up to 63 of A-Z a-z 0-9 . _ -")
    return key, value


def _labels(value: Any, name: str) -> dict[str, str]:
    pairs = []
    for entry in _entries(value, name, 100):
        if isinstance(entry, dict):
            pairs += list(entry.items())
        else:
            pairs.append(values.text(entry, name).partition("=")[::2])
    return dict(_label_parts(key, text, name) for key, text in pairs)


def _taint(entry: Any, name: str) -> dict[str, str]:
    example = "[example.com/gpu=true:NoSchedule]"
    if isinstance(entry, str):
        pair, _, word = entry.rpartition(":")
        entry = {"key": pair.partition("=")[0], "value": pair.partition("=")[2], "effect": word}
    given = _with_lower_keys(entry, name, example)
    if not {"key", "effect"} <= given.keys() <= {"key", "value", "effect"}:
        raise Failure(name, "a taint has a key, perhaps a value, and an effect", f"Write it like {example}.")
    key, value = _label_parts(given["key"], given.get("value"), name)
    effect = _EFFECTS.get(values.text(given["effect"], name).lower())
    if not effect:
        raise Failure(name, f"the effect of the taint {key} must be one of {', '.join(_EFFECTS.values())}")
    if value:
        return {"key": key, "value": value, "effect": effect}
    return {"key": key, "effect": effect}


def _taints(value: Any, name: str) -> list[dict[str, str]]:
    found = [_taint(entry, name) for entry in _entries(value, name, 100)]
    if len({(taint["key"], taint["effect"]) for taint in found}) < len(found):
        raise Failure(name, "two taints have the same key and effect", "Leave one out.")
    return found


def _pci_address(value: Any, name: str) -> str:
    # YAML reads an unquoted 0000:01:00.0 as a number in base 60.
    found = isinstance(value, str) and re.fullmatch(
        r"([0-9a-f]{4}:)?([0-9a-f]{2}:[01][0-9a-f]\.[0-7])", value.strip().lower()
    )
    if not found:
        raise values.invalid(name, value, 'a PCI address in quotes, such as "0000:01:00.0"')
    return f"{found[1] or '0000:'}{found[2]}"


def _host_devices(value: Any, name: str) -> list[list[str]]:
    """Return a list for each node. A plain list is the only node's."""
    listed = _entries(value, name, 200)
    if listed and not all(isinstance(entry, list) for entry in listed):
        listed = [listed]
    return [list(dict.fromkeys(_pci_address(address, name) for address in of_node)) for of_node in listed]


def _pool_name(value: Any, name: str) -> str:
    word = values.text(value, name).lower()
    if not re.fullmatch(r"[a-z]([-a-z0-9]{0,30}[a-z0-9])?", word, re.ASCII):
        raise Failure(name, f"{word!r} is not a pool's name", "Use a letter, then up to 31 letters, digits or hyphens.")
    if word in pool_model.BUILT_IN:
        raise Failure(name, f"{word} is the name of the cluster's own {word} nodes", "Choose another.")
    return word


_POOL_KEYS: dict[str, Callable[[Any, str], Any]] = {
    "name": _pool_name,
    "count": lambda value, name: values.integer(value, name, 0, 200),
    "vcpus": lambda value, name: values.integer(value, name, 1, 255),
    "memory": lambda value, name: size(value, name, 128 * values.MIB),
    "disk": lambda value, name: size(value, name, values.MIB),
    "disks": disks,
    "nics": nics,
    "labels": _labels,
    "taints": _taints,
    "host_devices": _host_devices,
}
_SPARE_KEYS = {
    **{key: read for key, read in _POOL_KEYS.items() if key not in ("labels", "taints")},
    "firmware": lambda value, name: values.choice(value, name, ("bios", "uefi", "secure-boot")),
    "cluster": names.cluster_name,
}
_Keys = Mapping[str, Callable[[Any, str], Any]]


def _pool(entry: Any, name: str, number: int, keys: _Keys, mistakes: list[Failure]) -> dict[str, Any]:
    given = _with_lower_keys(entry, f"{name} (pool {number})", "{name: storage, count: 3}")
    place = f"pool {given.get('name', number)}"
    pool = {}
    for key, example in (("name", "storage"), ("count", 3)):
        if key not in given:
            mistakes.append(Failure(f"{name} ({place})", f"must have a {key}, as in `{key}: {example}`"))
    for key, value in given.items():
        try:
            if key not in keys:
                raise values.unknown_key(f"{name} ({place})", key, list(keys))
            pool[key] = keys[key](value, f"{name} ({place}, {key})")
        except Failure as mistake:
            mistakes.append(mistake)
    if 0 < len(pool.get("host_devices", ())) < pool.get("count", 0):
        remedy = 'Give a list for each node, like [["0000:01:00.0"], ["0000:02:00.0"]].'
        mistakes.append(Failure(f"{name} ({place}, host_devices)", "a device can serve only one node", remedy))
    return pool


def pools(value: Any, name: str, keys: _Keys = _POOL_KEYS) -> list[dict[str, Any]]:
    """Return the pools, or fail with all their mistakes at once."""
    found: list[dict[str, Any]] = []
    mistakes: list[Failure] = []
    for number, entry in enumerate(_entries(value, name, 50), 1):
        try:
            pool = _pool(entry, name, number, keys, mistakes)
        except Failure as mistake:
            mistakes.append(mistake)
            continue
        if "name" in pool and pool["name"] in [other.get("name") for other in found]:
            mistakes.append(Failure(name, f"two pools are called {pool['name']}", "Rename one of them."))
        found.append(pool)
    if mistakes:
        first, *others = mistakes
        raise Failure(first.subject, first.cause, " ".join([first.remedy, *map(str, others)]).strip())
    return found


def spares(value: Any, name: str) -> list[dict[str, Any]]:
    return pools(value, name, _SPARE_KEYS)
