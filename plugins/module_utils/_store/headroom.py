"""Disk space that is set aside for a cluster with snapshots.

Deleting a snapshot or going back to one frees space, but first has to write a little. On a full disk it uses this.
"""

from __future__ import annotations

import os
from pathlib import Path

from .._basics import files
from .._basics.values import MIB
from .._model.plan import Plan
from .deletion import Deleter
from .state_files import HEADROOM

_FOR_THE_RECORD = 4 * MIB
_FOR_THE_DISKS = 16 * MIB


def _sizes(plan: Plan) -> dict[Path, int]:
    return {plan.folder / HEADROOM: _FOR_THE_RECORD, plan.disks_folder / HEADROOM: _FOR_THE_DISKS}


def set_aside(plan: Plan) -> None:
    """Take the space, unless the disk is nearly full already."""
    for path, size in _sizes(plan).items():
        if not path.exists() and files.free_space(path.parent) > 4 * size:
            # A file system that compresses would keep no room for zeros.
            files.write(path, os.urandom(size))


def give_up(plan: Plan) -> None:
    Deleter().files(_sizes(plan))
