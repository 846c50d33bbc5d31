"""Clusters that the installer made with `platform: libvirt`, up to 4.15, known by its exact naming."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .._basics import files
from .._basics.errors import Failure
from .._virt.usage import Usage

IMAGES = Path("/var/lib/libvirt/openshift-images")
_MACHINE = r"bootstrap|master-\d+|worker-\d+-[a-z0-9]{5}"


@dataclass(frozen=True)
class Legacy:
    """Its network and its pool are named by `infra_id`."""

    infra_id: str

    @classmethod
    def from_assets(cls, asset_dir: str) -> Legacy | None:
        """Return None for a cluster on any other platform."""
        path = Path(asset_dir, "metadata.json")
        try:
            metadata = json.loads(path.read_bytes())
            if re.fullmatch(r"[a-z0-9][-a-z0-9]*", metadata["infraID"]):
                return cls(metadata["infraID"]) if "libvirt" in metadata else None
        except (OSError, ValueError, KeyError, TypeError):
            pass
        cause = "it names no infraID" if files.read(path) else "there is no such file on the lab host"
        raise Failure(str(path), cause, "Set ocplab_asset_dir to the directory that the installer ran in.")

    def has_domain(self, name: str) -> bool:
        return bool(re.fullmatch(rf"{re.escape(self.infra_id)}-({_MACHINE})", name))

    def has_volume(self, name: str) -> bool:
        return bool(
            re.fullmatch(
                rf"{re.escape(self.infra_id)}-(base|master\.ign|({_MACHINE})(\.ign|\.ignition|_cloud-init)?)", name
            )
        )


def orphans(used: Usage, root: Path = IMAGES) -> Iterator[Path]:
    """Yield the directories of the installer's old libvirt platform that nothing outside them uses."""
    for folder in files.children(root):
        if (
            folder.is_dir()
            and not folder.is_symlink()
            and all(user.startswith(f"volume {folder}/") for user in used.of(folder))
        ):
            yield folder
