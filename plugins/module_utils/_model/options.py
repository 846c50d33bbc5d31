"""Variables as the options of a module: their argument spec, and how a value crosses from the controller to the host.

The controller has checked each value and read each file. A secret crosses as one piece of JSON, since Ansible masks
every part of a secret list or mapping wherever it appears, and `lab` or `v1` would garble the output.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from .._basics import values
from .interfaces import MODULES
from .variable import Variable
from .variables import VARIABLES


def spec_of(variable: Variable) -> dict[str, Any]:
    spec: dict[str, Any] = {"type": variable.kind.type}
    if variable.kind.elements:
        spec["elements"] = variable.kind.elements
    return spec


def docs_of(variable: Variable) -> dict[str, Any]:
    """Return a variable's entry in a module's documentation or a role's argument spec."""
    return {"description": re.sub(r"`([^`]+)`", r"C(\1)", variable.description_with_default), **spec_of(variable)}


def argument_spec(module_name: str) -> dict[str, Any]:
    """Return the spec of a module's variables. None has a default, since one that is not set keeps its record."""
    found = {}
    for name in MODULES[module_name]:
        found[name] = {**spec_of(VARIABLES[name]), "no_log": VARIABLES[name].is_secret}
    return found


def dump(variable: Variable, value: Any) -> Any:
    """Return a checked value as the module's argument."""
    if variable.is_secret:
        return json.dumps({variable.name: value})
    if variable.kind.reader == "size":
        return f"{value}B"
    if variable.kind.reader in ("duration", "age"):
        return f"{value}s"
    return value


def _load(variable: Variable, argument: Any) -> Any:
    if variable.is_secret:
        return json.loads(argument)[variable.name]
    # Only the host can expand the `~` in a path.
    parsers: dict[str, Callable[[object, str], Any]] = {
        "size": values.size,
        "duration": values.duration,
        "host_path": values.host_path,
        "location": values.location,
    }
    if variable.kind.reader in parsers:
        return parsers[variable.kind.reader](argument, variable.full_name)
    return argument


def load(module_name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of the variables that are set, by field."""
    found = {}
    for name in MODULES[module_name]:
        if arguments.get(name) is not None:
            found[VARIABLES[name].field] = _load(VARIABLES[name], arguments[name])
    return found
