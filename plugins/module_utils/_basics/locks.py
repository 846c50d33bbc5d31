"""Locks that end with the process that holds them."""

from __future__ import annotations

import contextlib
import errno
import fcntl
import hashlib
import os
import socket
import time
from collections.abc import Iterator
from pathlib import Path

from .errors import Failure


@contextlib.contextmanager
def mutex(subject: str, patience: float = 300) -> Iterator[None]:
    """Hold the host-wide lock on a subject. It is an abstract socket: any user can take it, and it leaves no file."""
    name = "\0ocplab-" + hashlib.sha256(subject.encode()).hexdigest()
    deadline = time.monotonic() + patience
    with socket.socket(socket.AF_UNIX) as lock:
        while True:
            try:
                lock.bind(name)
                break
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
            if time.monotonic() > deadline:
                raise Failure(subject, "another run is still changing it", "Run again when that one has ended.")
            time.sleep(0.02)
        yield


@contextlib.contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Hold an flock on a file that exists only meanwhile, as openshift-install does for its downloads."""
    while True:
        with path.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if os.fstat(file.fileno()).st_nlink:
                try:
                    yield
                finally:
                    path.unlink(missing_ok=True)
                return


def is_held(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False
