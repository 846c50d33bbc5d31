"""Write variables as a YAML file that people can read, and from which Ansible reads the same values."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Ansible would take text with braces for a template, unless the text is marked."""
        tag = "!unsafe" if re.search(r"\{[{%#]", text) else "tag:yaml.org,2002:str"
        return self.represent_scalar(tag, text, style="|" if "\n" in text else None)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """Indent lists under their key, as ansible-lint wants."""
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_text)


def text(heading: str, variables: Mapping[str, Any], to_supply: Mapping[str, str]) -> str:
    """`to_supply` has the variables that the user has to add, each with a description."""
    content = f"---\n# {heading}\n"
    content += yaml.dump(dict(variables), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=4096)
    if to_supply:
        content += "\n# This file has no secrets. Supply these variables too, for example from a vault:\n"
        content += "".join(f"#   {name}: {' '.join(what.split())}\n" for name, what in to_supply.items())
    return content
