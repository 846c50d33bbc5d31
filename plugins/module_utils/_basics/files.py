"""Files that are never seen half written."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
from pathlib import Path


def write(path: Path, content: str | bytes, mode: int = 0o600, owner: tuple[int, int] | None = None) -> None:
    """Replace the file in one step. No other user can read it before it has its mode."""
    temporary = path.with_name(f".{path.name}.new")
    temporary.unlink(missing_ok=True)
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content if isinstance(content, bytes) else content.encode())
            file.flush()
            if owner:
                os.fchown(file.fileno(), *owner)
            os.fchmod(file.fileno(), mode)
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        temporary.unlink(missing_ok=True)
        error.filename = str(path)
        raise


def read(path: Path) -> str:
    """Return the file's text, or "" if there is no such file."""
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except (FileNotFoundError, NotADirectoryError):
        return ""


def make_directory(path: Path, mode: int) -> None:
    """Make it with this mode whatever the umask, and its missing parents searchable. One that exists stays as it is."""
    if not path.is_dir():
        make_directory(path.parent, 0o755)
        with contextlib.suppress(FileExistsError):
            path.mkdir(mode)
            path.chmod(mode)


def remove(path: Path) -> None:
    """Remove a file or a tree if it is there, following no link."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def children(path: Path) -> list[Path]:
    return sorted(path.iterdir()) if path.is_dir() else []


def allocated(path: Path) -> int:
    """Return the bytes that a file or tree really takes."""
    try:
        inner = [] if path.is_symlink() else children(path)
        return path.lstat().st_blocks * 512 + sum(map(allocated, inner))
    except FileNotFoundError:
        return 0


def nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.exists())


def free_space(path: Path) -> int:
    return shutil.disk_usage(nearest_existing(path)).free


def sha256(path: Path) -> str:
    total = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(2**20):
            total.update(block)
    return total.hexdigest()
