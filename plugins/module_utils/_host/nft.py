"""nftables tables of the collection's own, which reloads of firewalld, ufw and libvirt leave alone.

A systemd unit loads the rules at boot. A drop-in loads them again whenever nftables.service has flushed all tables.
"""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .._basics import files, process
from .._basics.changes import Change, alter, create, remove
from . import system

_DROP_INS = system.UNITS / "nftables.service.d"


def listing(table: str) -> str:
    """Return a table as nft lists it, or "" if there is none. `table` is the family and the name."""
    return process.attempt(["nft", "list", "table", table]).stdout


@dataclass(frozen=True)
class BootUnit:
    """The unit and the drop-in that load one set of rules. Both names lack their suffix."""

    name: str
    drop_in_name: str

    @property
    def unit(self) -> Path:
        return system.UNITS / f"{self.name}.service"

    @property
    def drop_in(self) -> Path:
        return _DROP_INS / f"{self.drop_in_name}.conf"

    def _texts(self, description: str, rules: str) -> dict[Path, str]:
        load = f"{process.which('nft')} '{rules}'"
        unit = f"""[Unit]
Description={description}
After=nftables.service
Before=libvirtd.service virtnetworkd.service virtqemud.service

[Service]
Type=oneshot
ExecStart={load}

[Install]
WantedBy=multi-user.target
"""
        # With the minus sign, a failure of ours is not one of the host's firewall.
        drop_in = f"""[Service]
ExecStartPost=-{load}
ExecReload=-{load}
ExecStopPost=-{load}
"""
        return {self.unit: unit, self.drop_in: drop_in}

    def _install(self, texts: Mapping[Path, str]) -> None:
        for path, text in texts.items():
            files.make_directory(path.parent, 0o755)
            files.write(path, text, 0o644)
        process.run(["systemctl", "enable", self.unit.name], self.unit.name)

    def changes(self, description: str, rules: str) -> Iterator[Change]:
        texts = self._texts(description, rules)
        is_written = all(files.read(path) == text for path, text in texts.items())
        if system.has_systemd() and not (is_written and system.is_enabled(self.unit)):
            yield create(f"unit {self.unit.name}, which loads rules at each boot", lambda: self._install(texts))

    def _remove(self) -> None:
        process.run(["systemctl", "disable", "--no-reload", self.unit.name], self.unit.name)
        self.drop_in.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            _DROP_INS.rmdir()
        self.unit.unlink()
        process.attempt(["systemctl", "daemon-reload"])

    def removal(self) -> Iterator[Change]:
        if self.unit.exists():
            yield remove(f"unit {self.unit.name}", self._remove)


class Chain(NamedTuple):
    """The rules for one hook of one family. With `priority`, they come before those of the host's firewall."""

    family: str
    hook: str
    rules: Sequence[str]
    priority: int = -10


def changes(name: str, title: str, chains: Sequence[Chain]) -> Iterator[Change]:
    """List the changes that put these chains in force, now and at each boot. Each family gets a table of this name."""
    # nft lists a rule in its own words, so each rule carries a digest by which it is known.
    digest = hashlib.sha256(repr(chains).encode()).hexdigest()[:12]
    tables = list(dict.fromkeys(f"{chain.family} {name}" for chain in chains))
    commands = [f"{verb} table {table}" for table in tables for verb in ("add", "flush")]
    for family, hook, rules, priority in chains:
        commands.append(f"add chain {family} {name} {hook} {{ type filter hook {hook} priority {priority}; }}")
        commands += [f'add rule {family} {name} {hook} {rule} comment "{digest}"' for rule in rules]
    script = "; ".join(commands)
    if "".join(map(listing, tables)).count(digest) != script.count(digest):
        yield alter(title, partial(process.run, ["nft", script], f"The nftables table {name}"))
    yield from BootUnit(name, name).changes(f"Load the nftables table {name}", script)


def removal(name: str) -> Iterator[Change]:
    yield from BootUnit(name, name).removal()
    for line in process.attempt(["nft", "list", "tables"]).stdout.splitlines():
        if line.endswith(f" {name}"):
            yield remove(f"nftables {line}", partial(process.run, ["nft", f"delete {line}"], "nftables"))
