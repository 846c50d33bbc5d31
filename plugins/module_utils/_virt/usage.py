"""Which files libvirt's domains, snapshots and pools depend on."""

from __future__ import annotations

import errno
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree as ET

from .._basics import files
from .._basics.bindings import libvirt
from .._basics.errors import Failure
from . import disks
from .connection import unless_gone

Inode = tuple[int, int]
_FOLDER_POOLS = ("dir", "fs", "netfs")
_ABSENT = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.ENOMEDIUM)


def inode(path: str | Path) -> Inode:
    status = os.stat(path)
    return status.st_dev, status.st_ino


@dataclass
class Usage:
    """Users by inode, so that no link or second mount hides a use."""

    users: dict[Inode, list[str]] = field(default_factory=lambda: defaultdict(list))
    _below: dict[Inode, list[str]] = field(default_factory=dict)

    def add(self, path: str, user: str, *, itself: bool = True) -> None:
        """Note that `user` needs this file, unless `itself` is false, and everything down its backing chain."""
        try:
            identity = inode(path)
            if user in self.users.get(identity, ()):
                return
            if itself:
                self.users[identity].append(user)
            if identity not in self._below:
                self._below[identity] = disks.depends_on(path)
        except OSError as error:
            if error.errno in _ABSENT:
                return
            cause = f"it cannot be read ({error.strerror}), so what {user} depends on is unknown"
            raise Failure(path, cause, "Nothing was removed. Run as root, for example with `become: true`.") from None
        for below in self._below[identity]:
            self.add(below, user)

    def of(self, path: Path) -> list[str]:
        """Return the users of a file, or of anything in a directory."""
        try:
            own = self.users.get(inode(path), [])
        except OSError:
            return []
        inner = [] if path.is_symlink() else files.children(path)
        return [*own, *(user for child in inner for user in self.of(child))]


def pool_folders(connection: libvirt.virConnect) -> dict[str, str]:
    """Return the directory of each pool that has one, stopped pools too."""
    found = {}
    for pool in connection.listAllStoragePools():
        with unless_gone():
            root = ET.fromstring(pool.XMLDesc())
            if root.get("type") in _FOLDER_POOLS:
                found[pool.name()] = root.findtext("target/path", "")
    return found


def _paths(definition: str, pools: dict[str, str]) -> Iterator[str]:
    """Yield every path anywhere in a definition, so that no kind of device is missed."""
    for node in ET.fromstring(definition).iter():
        for text in (node.text or "", *node.attrib.values()):
            if text.startswith("/"):
                yield text
        if node.tag.endswith("}arg"):
            yield from (each.replace(",,", ",") for each in re.findall(r'[=:"](/(?:[^,"]|,,)+)', node.get("value", "")))
        if node.get("volume") and node.get("pool") in pools:
            yield os.path.join(pools[node.attrib["pool"]], node.attrib["volume"])


def _definitions(domain: libvirt.virDomain) -> Iterator[tuple[str, str]]:
    user = f"domain {domain.name()}"
    yield user, domain.XMLDesc(libvirt.VIR_DOMAIN_XML_INACTIVE)
    if domain.ID() != -1:
        yield user, domain.XMLDesc()
    elif domain.hasManagedSaveImage():
        yield user, domain.managedSaveGetXMLDesc()
    for snapshot in domain.listAllSnapshots():
        with unless_gone():
            yield f"snapshot {snapshot.getName()} of {user}", snapshot.getXMLDesc()


def survey(connection: libvirt.virConnect, ignored_domains: Iterable[str] = ()) -> Usage:
    usage, pools, ignored = Usage(), pool_folders(connection), set(ignored_domains)
    for domain in connection.listAllDomains():
        with unless_gone():
            for user, definition in () if domain.name() in ignored else _definitions(domain):
                for path in set(_paths(definition, pools)):
                    usage.add(path, user)
    # libvirt's list of a pool's volumes may be out of date, so read the directories themselves.
    volumes = [str(path) for folder in pools.values() for path in files.children(Path(folder))]
    for pool in connection.listAllStoragePools(libvirt.VIR_CONNECT_LIST_STORAGE_POOLS_ACTIVE):
        with unless_gone():
            volumes += [] if pool.name() in pools else [volume.path() for volume in pool.listAllVolumes()]
    for path in volumes:
        usage.add(path, f"volume {path}", itself=False)
    return usage
