"""What the table in variables.py says about each variable, and how an entry in it is written."""

from __future__ import annotations

import copy
import dataclasses
import enum
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from .kinds import Kind

PREFIX = "ocplab_"
T = TypeVar("T")


class MayChange(enum.Enum):
    """When a variable may get another value for a cluster that exists. The values are for the manual."""

    ALWAYS = "yes"
    GROWS = "more or larger only"
    UNTIL_BOOT = "until a VM has booted"
    NEVER = "no"
    NOT_RECORDED = "not recorded"


@dataclass(frozen=True)
class Variable:
    """`name` lacks the prefix. `field` is the attribute that gets the value: for a file, its content."""

    name: str
    field: str
    kind: Kind
    default: Any
    description: str
    may_change: MayChange
    is_secret: bool
    question: str | None

    @property
    def full_name(self) -> str:
        return PREFIX + self.name

    @property
    def description_with_default(self) -> str:
        if self.default in (None, [], {}):
            return self.description
        default = self.default if isinstance(self.default, str) else json.dumps(self.default)
        return f"{self.description} The default is `{default}`."


def variable(
    kind: Kind,
    default: Any,
    description: str,
    may_change: MayChange = MayChange.NOT_RECORDED,
    *,
    secret: bool = False,
    name: str | None = None,
    fills: str | None = None,
    question: str | None = None,
) -> Any:
    """Declare a variable as a field of a dataclass.

    `name` is for a variable that is not called as its field is, and `fills` for a second way to give another field.
    With a `question`, the variable is in the AWX survey.
    """

    def describe(field_name: str) -> Variable:
        return Variable(
            name or field_name, fills or field_name, kind, default, description, may_change, secret, question
        )

    return dataclasses.field(default_factory=lambda: copy.copy(default), metadata={"describe": describe})


def declared_in(*classes: Any) -> dict[str, Variable]:
    """Return the variables of these dataclasses by name."""
    found = {}
    for declaration in classes:
        for field in dataclasses.fields(declaration):
            if describe := field.metadata.get("describe"):
                entry = describe(field.name)
                found[entry.name] = entry
    return found


def with_values(declaration: T, new_values: Mapping[str, Any]) -> T:
    """Return a copy of the settings, the secrets or the add-ons with those of these values that are its own."""
    own = {}
    for name in vars(declaration).keys() & new_values.keys():
        own[name] = new_values[name]
    return type(declaration)(**{**vars(declaration), **own})
