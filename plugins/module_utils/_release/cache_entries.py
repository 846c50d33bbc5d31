"""What lies in a cache directory: the collection's own, the installer's, or a plain folder of images."""

from __future__ import annotations

import os
import pwd
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .._basics import files
from .cache import FORMAT

INSTALLER_LAYOUTS = (
    "openshift-install/libvirt/image",
    "openshift-install/libvirt/http",
    "openshift-installer/image_cache",
    "agent/image_cache",
    "agent/files_cache",
    "imagebased/image_cache",
)
_LAYOUTS = [Path(each).parts for each in (*INSTALLER_LAYOUTS, f"cache/{FORMAT}/images", f"cache/{FORMAT}/tools")]
_IMAGE = re.compile(r".+\.(qcow2|iso|img|raw|ova|vmdk|vhd)(\.gz|\.xz)?")
# Old installers named an image by the MD5 of its URL or ETag.
_HASHED = re.compile(r"[0-9a-f]{32}")
_LEFTOVERS = (".tmp", ".part", ".lock")


@dataclass(frozen=True)
class Entry:
    """`kind` is image, tools, leftover, or None for what is not recognised. A leftover is `of` an entry."""

    path: Path
    kind: str | None
    size: int
    used: float
    device: int
    of: Path | None = None


def installer_caches() -> list[Path]:
    """Return those of this user, and of the user who became this one."""
    homes = [Path.home()]
    if os.environ.get("SUDO_UID", "").isdigit():
        homes.append(Path(pwd.getpwuid(int(os.environ["SUDO_UID"])).pw_dir))
    roots = [
        *(home / ".cache" for home in homes),
        *([Path(os.environ["XDG_CACHE_HOME"])] if os.environ.get("XDG_CACHE_HOME") else []),
    ]
    return [root / layout for root in roots for layout in INSTALLER_LAYOUTS]


def is_image(name: str) -> bool:
    return bool(_IMAGE.fullmatch(name) or _HASHED.fullmatch(name))


def _kind(path: Path, mode: int, *, leftover: bool) -> str | None:
    folder = path.parent.parts[-2:]
    if folder == (FORMAT, "tools"):
        return "tools" if re.fullmatch(r"[0-9a-f]{64}", path.name) and (stat.S_ISDIR(mode) or leftover) else None
    if not stat.S_ISREG(mode):
        return None
    if is_image(path.name):
        return "image"
    return "tools" if folder == ("agent", "files_cache") else None


def _entry(path: Path) -> Entry:
    status = path.lstat()
    of = path.with_suffix("") if path.suffix in _LEFTOVERS else None
    kind = None if stat.S_ISLNK(status.st_mode) else _kind(of or path, status.st_mode, leftover=bool(of))
    # The installer leaves no trace of a use but the access time. In the collection's cache a use sets the other,
    # and a directory's access time says only that someone listed it.
    own = path.parent.parent.name == FORMAT
    used = status.st_mtime if own else max(status.st_mtime, status.st_atime)
    # Another link to the same data would keep it allocated.
    size = (
        files.allocated(path)
        if kind and stat.S_ISDIR(status.st_mode)
        else status.st_blocks * 512 * (status.st_nlink == 1)
    )
    return Entry(path, "leftover" if kind and of else kind, size, used, status.st_dev, of)


def _leads_to_a_cache(root: Path, folder: Path) -> bool:
    """Is the way from the root to this folder a stretch of some known layout?"""
    way = folder.relative_to(root).parts
    return any(layout[start : start + len(way)] == way for layout in _LAYOUTS for start in range(len(layout)))


def entries(root: Path, folder: Path | None = None) -> Iterator[Entry]:
    """Go down only along the known layouts, and never through a link. Images count in the root and at their ends."""
    folder = folder or root
    is_cache = folder == root or any(folder.name == layout[-1] for layout in _LAYOUTS)
    for path in files.children(folder):
        try:
            entry = _entry(path)
        except FileNotFoundError:
            continue
        if path.is_dir() and not path.is_symlink() and _leads_to_a_cache(root, path):
            yield from entries(root, path)
        else:
            yield entry if is_cache else Entry(path, None, entry.size, entry.used, entry.device)
