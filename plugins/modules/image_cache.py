#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: image_cache
short_description: Free disk space in caches of boot images and tools
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Removes cached images and tools, starting with the least recently used.
  - The policies O(max_age), O(max_size), O(min_free) and O(keep_latest) decide how much to remove. Without a policy,
    the module removes only the files that abandoned downloads have left.
  - The module never removes a file that is in use. A file is in use if a libvirt domain, a snapshot, a volume of a
    storage pool, a recorded cluster, a download or a running process depends on the file. Every file in the backing
    chain of such a file is in use too.
  - If the module cannot read a disk, it keeps every qcow2 image, because any qcow2 image may back that disk.
  - If the module cannot read libvirt or the record of a cluster, it removes nothing.
  - The module removes only files that it recognises as images or tools. In the collection's own cache, it removes only
    files that the collection has put there.
  - The module follows no symbolic link out of O(paths).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.connection
options:
  paths:
    description:
      - The directories to prune. Each directory either holds images, or has the collection's cache or the installer's
        caches below it. For example, C(~/.cache) has the installer's caches below it.
      - An image is a file whose name ends in C(.qcow2), C(.iso), C(.img), C(.raw), C(.ova), C(.vmdk) or C(.vhd). The
        name may also have C(.gz) or C(.xz) after that ending.
      - A file that an old installer named with an MD5 hash is an image too.
      - The default is the collection's cache and the installer's download caches. With C(become), the default includes
        the download caches of both the user who logged in and the user who runs the module.
    type: list
    elements: str
  max_age:
    description:
      - Remove the images and tools that have not been used for this long, such as V(30d).
      - The module refuses a value such as V(6m), because C(m) could mean minutes or months.
    type: str
  max_size:
    description: Remove images and tools until their total size is at most this size, such as V(20G). C(G) means GiB.
    type: str
  min_free:
    description:
      - Remove images and tools until their file system has this much free space, such as V(50G). C(G) means GiB.
    type: str
  keep_latest:
    description:
      - Keep this number of the most recently used images, and the same number of tools. O(max_age), O(max_size) and
        O(min_free) do not remove these images and tools.
      - If O(keep_latest) is the only policy, the module removes all other images and tools that are not in use.
    type: int
  remove_orphans:
    description:
      - Remove the directories in O(orphans_path) that no libvirt domain uses, and the definitions of their storage
        pools.
    type: bool
    default: false
  orphans_path:
    description: The directory in which the installer's old libvirt platform kept one subdirectory for each cluster.
    type: str
    default: /var/lib/libvirt/openshift-images
  state_dir:
    description:
      - The directory with the records of the collection's clusters. The module finds clusters in other state
        directories through libvirt.
    type: str
    default: /var/lib/ocplab
  storage_dir:
    description:
      - The directory with the collection's images and disks. If you do not give O(paths), the subdirectory C(cache) of
        this directory is one of the directories that the module prunes.
    type: str
    default: /var/lib/libvirt/images/ocplab
  timeout:
    description: The time after which the module gives up, for example because libvirt hangs.
    type: str
    default: 10m
"""

EXAMPLES = r"""
- name: Remove images and tools that were not used for 30 days, but keep the two most recently used of each
  ocplab.libvirt.image_cache:
    max_age: 30d
    keep_latest: 2
"""

RETURN = r"""
removed:
  description:
    - The files and directories that the module removed, or in check mode would remove.
    - Each entry has the C(path), the allocated C(bytes) and the C(reason).
  type: list
  elements: dict
  returned: success
kept:
  description:
    - The files and directories that stay. Each entry has the C(path), the allocated C(bytes) and the C(reason).
  type: list
  elements: dict
  returned: success
freed_bytes:
  description: The sum of the bytes in RV(removed).
  type: int
  returned: success
orphans:
  description: The directories in O(orphans_path) that no libvirt domain uses. Each entry has C(path) and C(bytes).
  type: list
  elements: dict
  returned: success
lines:
  description: RV(removed) and RV(kept) as a table. Print the table with M(ocplab.libvirt.summary).
  type: list
  elements: str
  returned: success
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import deadline, values
from ..module_utils._model.variables import STATE_DIR, STORAGE_DIR
from ..module_utils._prune import entries, pruning
from ..module_utils._prune.policy import Policy
from ..module_utils._virt.connection import SYSTEM
from ..module_utils._virt.legacy import IMAGES


def _prune(params: dict[str, Any], *, check_mode: bool) -> dict[str, Any]:
    def option(name: str, parse: Callable[[Any, str], Any]) -> Any:
        if params[name] in (None, ""):
            return None
        return parse(params[name], name)

    policy = Policy(
        option("max_age", values.age),
        option("max_size", values.size),
        option("min_free", values.size),
        option("keep_latest", lambda value, name: values.integer(value, name, 0, 10**6)),
    )
    storage_dir = option("storage_dir", values.host_path) or STORAGE_DIR
    paths = [Path(storage_dir, "cache"), *entries.installer_caches()]
    if params["paths"] is not None:
        paths = [Path(values.host_path(path, "paths")) for path in params["paths"]]
    verdicts = pruning.run(
        paths,
        policy,
        state_dir=option("state_dir", values.host_path) or STATE_DIR,
        storage_dir=storage_dir,
        uri=params["uri"],
        orphans_in=Path(option("orphans_path", values.host_path) or IMAGES),
        remove_orphans=params["remove_orphans"],
        check_mode=check_mode,
    )
    return {
        "changed": bool(verdicts.removed),
        "freed_bytes": verdicts.freed_bytes,
        "diff": {"before": "".join(f"{verdict['path']}\n" for verdict in verdicts.removed), "after": ""},
        "lines": verdicts.lines(check_mode=check_mode),
        **vars(verdicts),
    }


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "paths": {"type": "list", "elements": "str"},
            "max_age": {"type": "str"},
            "max_size": {"type": "str"},
            "min_free": {"type": "str"},
            "keep_latest": {"type": "int"},
            "remove_orphans": {"type": "bool", "default": False},
            "orphans_path": {"type": "str", "default": str(IMAGES)},
            "state_dir": {"type": "str", "default": STATE_DIR},
            "storage_dir": {"type": "str", "default": STORAGE_DIR},
            "timeout": {"type": "str", "default": "10m"},
            "uri": {"type": "str", "default": SYSTEM},
        },
        supports_check_mode=True,
    )

    def work() -> dict[str, Any]:
        seconds = values.duration(module.params["timeout"], "timeout")
        return deadline.run_within(lambda: _prune(module.params, check_mode=module.check_mode), seconds)

    _entry.run(module, work, needs=["libvirt"])


if __name__ == "__main__":
    main()
