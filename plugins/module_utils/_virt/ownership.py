"""The tag that marks a domain, network or directory as one cluster's. Nothing is ever judged by its name."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree as ET

from .._basics import files
from .connection import element, xml

NAMESPACE = "urn:ocplab:libvirt"
FORMAT = 1
TAG_FILE = "ocplab-owner.xml"


@dataclass(frozen=True)
class Owner:
    cluster: str
    id: str
    state_dir: str
    storage_dir: str

    def tag(self, bearer: str) -> ET.Element:
        """`bearer` is the object's UUID or the directory's name, so that a clone or a copy is not taken for ours."""
        made = element("ocplab:owner", format=FORMAT, bearer=bearer, **vars(self))
        made.set("xmlns:ocplab", NAMESPACE)
        return made

    def mark(self, directory: Path) -> None:
        files.write(directory / TAG_FILE, xml(self.tag(directory.name)), 0o644)


def _read(tag: ET.Element | None, bearer: str | None) -> Owner | None:
    if tag is None or tag.get("bearer") != bearer:
        return None
    return Owner(*(tag.get(name, "") for name in ("cluster", "id", "state_dir", "storage_dir")))


def owner_of(definition: ET.Element) -> Owner | None:
    return _read(definition.find(f"metadata/{{{NAMESPACE}}}owner"), definition.findtext("uuid"))


def owner_of_directory(directory: Path) -> Owner | None:
    try:
        return (
            None if directory.is_symlink() else _read(ET.fromstring(files.read(directory / TAG_FILE)), directory.name)
        )
    except ET.ParseError:
        return None
