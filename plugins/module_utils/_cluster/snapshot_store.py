"""The snapshots of a cluster: a file for each, and an internal qcow2 snapshot with its tag in each node's disk."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from .._basics import files
from .record import Record, Unreadable, read_document

FORMAT = 1
TAG_PREFIX = "ocplab-"


def path_of(record: Record, name: str) -> Path:
    return record.folder / "snapshots" / f"{name}.json"


@dataclass(frozen=True)
class Snapshot:
    name: str
    tag: str
    created: float
    record: Record

    def save(self) -> None:
        path = path_of(self.record, self.name)
        files.make_directory(path.parent, 0o700)
        document = {"format": FORMAT, "tag": self.tag, "created": self.created, "record": self.record.as_document()}
        files.write(path, json.dumps(document, indent=1))


def load_all(record: Record) -> dict[str, Snapshot]:
    """Return them by name, oldest first."""
    found = []
    for path in (record.folder / "snapshots").glob("[!.]*.json"):
        remedy = f"Delete it: run snapshot with ocplab_snapshot={path.stem} and ocplab_snapshot_state=absent."
        document = read_document(path, FORMAT, remedy)
        try:
            found.append(
                Snapshot(
                    path.stem,
                    document["tag"],
                    document["created"],
                    Record.from_document(document["record"], record.state_dir),
                )
            )
        except (ValueError, LookupError, TypeError):
            raise Unreadable(str(path), "it is damaged", remedy) from None
    return {each.name: each for each in sorted(found, key=lambda each: each.created)}


def held_stems(record: Record) -> set[str]:
    return {node.stem for snapshot in load_all(record).values() for node in snapshot.record.members}
