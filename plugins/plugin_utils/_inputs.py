"""Read the variables that name the controller's files or hold structured text."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from ansible.errors import AnsibleError
from ansible.parsing.dataloader import DataLoader

from ..module_utils._basics import values
from ..module_utils._basics.errors import Failure
from ..module_utils._host import ssh_keys

MOST_FILE_BYTES = 4 * values.MIB
_MANIFEST_SUFFIXES = (".yaml", ".yml", ".json")


def plain(value: Any) -> Any:
    """Return the value as JSON knows it, without Ansible's wrappers, and with vaulted text decrypted."""
    return json.loads(json.dumps(value, default=str))


def documents(text: str | bytes, name: str) -> list[Any]:
    try:
        # JSON may be indented with tabs, which YAML forbids.
        return [json.loads(text if isinstance(text, bytes) else text.encode())]
    except (ValueError, RecursionError):
        pass
    try:
        # An alias can make a small text expand without end.
        if sum(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text)) > 20:
            raise Failure(name, "it has more than 20 YAML aliases", "Write them out.")
        return [plain(each) for each in yaml.safe_load_all(text) if each is not None]
    except (yaml.YAMLError, ValueError, TypeError, RecursionError) as error:
        # The error's own text quotes the line, which may hold a secret.
        mark = getattr(error, "problem_mark", None)
        raise Failure(
            name, "it is not valid YAML" + (f" (line {mark.line + 1})" if mark else ""), "Correct it."
        ) from None


def structured(parse: Callable[[Any, str], Any]) -> Callable[[Any, str], Any]:
    """A survey or -e can give a list or a mapping only as YAML text."""

    def parse_either(value: Any, name: str) -> Any:
        found = documents(value, name) if isinstance(value, str) else [value]
        return parse(found[0] if len(found) == 1 else found, name)

    return parse_either


@dataclass(frozen=True)
class Files:
    """A relative path starts from the current directory, or else from the play's."""

    loader: DataLoader
    search_path: Sequence[str] = ()

    def find(self, value: object, name: str) -> Path:
        given = values.text(value, name)
        if given.startswith(("{", "-----")) or "\n" in given or len(given) > 1024:
            raise Failure(name, "it holds a file's content, where a path is needed", "Give the path on the controller.")
        path = Path(os.path.expanduser(given))
        found = next((each for base in (".", *self.search_path) if os.path.exists(each := Path(base, path))), None)
        if not found:
            raise Failure(name, f"there is no file {given} on the controller", "Check the path.")
        return found

    def directory(self, value: object, name: str) -> str:
        path = self.find(value, name)
        if not path.is_dir():
            raise Failure(name, f"{path} is not a directory", "Give the directory on the controller to put it in.")
        return str(path.absolute())

    def read(self, value: object, name: str) -> bytes:
        """Ansible's loader also opens files that are encrypted with ansible-vault."""
        path = self.find(value, name)
        try:
            if path.stat().st_size > MOST_FILE_BYTES:
                raise Failure(name, f"{path} is larger than {values.format_size(MOST_FILE_BYTES)}", "Check the path.")
            real = self.loader.get_real_file(str(path.absolute()))
            content = Path(real).read_bytes()
            self.loader.cleanup_tmp_file(real)
        except (OSError, AnsibleError):
            remedy = "Check that it is a file that you may read and, if it is in a vault, give the password."
            raise Failure(name, f"{path} cannot be read", remedy) from None
        if not content.strip():
            raise Failure(name, f"{path} is empty", "Save it again, or leave it out.")
        return content

    def text(self, value: object, name: str) -> str:
        return self.read(value, name).decode("utf-8-sig", errors="replace")

    def ssh_keys(self, value: object, name: str) -> list[str]:
        """Each entry is a key, or the path of a file of keys."""
        entries = [values.text(each, name) for each in (value if isinstance(value, list) else [value])]
        texts = [
            each if re.search(r"\s\S{40}|^(ssh|ecdsa|sk)-\S+\s|PRIVATE KEY", each) else self.text(each, name)
            for each in entries
            if each
        ]
        return ssh_keys.public_keys(texts, name)

    def yaml_documents(self, value: object, name: str) -> list[Any]:
        """Each entry is a mapping, YAML text, a file, or a directory of files."""
        found: list[Any] = []
        for entry in value if isinstance(value, list) else [value]:
            if not isinstance(entry, str):
                found.append(entry)
            elif re.search(r"\n|: |^\s*[\[{]", entry.strip()):
                found += documents(entry, name)
            else:
                path = self.find(entry, name)
                paths = (
                    [each for each in sorted(path.iterdir()) if each.suffix.lower() in _MANIFEST_SUFFIXES]
                    if path.is_dir()
                    else [path]
                )
                found += [
                    document for each in paths for document in documents(self.read(str(each), name), f"{name}, {each}")
                ]
        return [each for document in found for each in (document if isinstance(document, list) else [document])]

    def manifests(self, value: object, name: str) -> list[dict[str, Any]]:
        found: list[Any] = []
        for document in self.yaml_documents(value, name):
            is_list = isinstance(document, dict) and document.get("kind") == "List"
            found += document.get("items") or [] if is_list else [document]
        for number, each in enumerate(found, 1):
            metadata = each.get("metadata") if isinstance(each, dict) else None
            if not isinstance(metadata, dict) or not (
                metadata.get("name") and each.get("kind") and each.get("apiVersion")
            ):
                raise Failure(name, f"manifest {number} lacks apiVersion, kind or metadata.name", "Correct it.")
        return found
