"""The JSON file that ocplab_result_file names. Each task of a run adds what it has to tell about its host.

The tasks run in processes of their own. So the run's document is kept in Ansible's temporary directory for this run.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleError

from ..module_utils._basics import files, locks
from ..module_utils._basics.errors import Failure, from_os_error
from ._inputs import plain
from ._play import Play

Result = dict[str, Any]
FORMAT = 1


def _merge(document: Result, host: str, result: Mapping[str, Any]) -> None:
    for cluster in filter(None, [result.get("cluster"), *result.get("clusters", [])]):
        document["ocplab"].setdefault(host, {})[cluster["name"]] = cluster
    if changes := [*result.get("changes", []), *(f"- {entry['path']}" for entry in result.get("removed", []))]:
        document["changes"].setdefault(host, []).extend(changes)
    if result.get("failed") or result.get("advice"):
        details = {key: result.get(key, []) for key in ("problems", "findings")}
        document["failures"][host] = {"msg": result.get("advice") or result.get("msg", ""), **details}
    elif "findings" in result:
        document["findings"][host] = result["findings"]


def add(play: Play, result: Mapping[str, Any]) -> None:
    """Add a task's result to the file, if there is to be one. A run's first call replaces an earlier run's file."""
    name = play.get("result_file")
    if not name:
        return
    path = Path(name).resolve()
    kept = Path(vars(constants)["DEFAULT_LOCAL_TMP"], f"ocplab-result-{hashlib.sha256(bytes(path)).hexdigest()}")
    with locks.lock_file(kept.with_suffix(".lock")):
        empty = {"format": FORMAT, "ocplab": {}, "changes": {}, "findings": {}, "failures": {}}
        document = json.loads(files.read(kept) or json.dumps(empty))
        _merge(document, play.task_vars.get("inventory_hostname", "localhost"), plain(result))
        try:
            for each in (kept, path):
                files.write(each, json.dumps(document, indent=2) + "\n", 0o644, keep_metadata=True)
        except OSError as error:
            raise Failure(name, from_os_error(error).cause, "Choose another ocplab_result_file.") from None


def add_refusal(play: Play, failure: Failure) -> None:
    """Add a failure that the controller has found. The failure may be about ocplab_result_file itself."""
    with contextlib.suppress(Failure):
        add(play, {"failed": True, "msg": str(failure)})


def around(play: Play, work: Callable[[], Result]) -> Result:
    """Return the result of a task's work, which is also added to the file. So is an error such as a lost connection."""
    try:
        add(play, {})
        result = work()
        add(play, result)
    except Failure as failure:
        add_refusal(play, failure)
        return {"failed": True, "msg": str(failure), "subject": failure.subject}
    except AnsibleError as error:
        add(play, {"failed": True, "msg": str(error)})
        raise
    return result
