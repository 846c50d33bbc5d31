"""Write the files that cluster_files returns to their directory on the controller."""

from __future__ import annotations

from pathlib import Path

from ..module_utils._basics import files
from ..module_utils._basics.errors import Failure, from_os_error
from . import cluster_step
from .cluster_step import Result


class ActionModule(cluster_step.ActionModule):
    def _on_success(self, result: Result) -> Result:
        folder, host = Path(self._arguments.clean["fetch_kubeconfig"]), self._play.task_vars["inventory_hostname"]
        texts = {folder / f"{host}-{name}": str(text) for name, text in result.pop("files").items()}
        stale = [path for path, text in texts.items() if files.read(path) != text]
        try:
            for path in [] if self._task.check_mode else stale:
                files.make_directory(path.parent, 0o700)
                files.write(path, texts[path])
        except OSError as error:
            failure = Failure(str(folder), from_os_error(error).cause, "Choose another ocplab_fetch_kubeconfig.")
            # With no_log, Ansible hides the task's own message.
            self._display.warning(str(failure))
            raise failure from None
        return {**result, "changed": bool(stale), "paths": list(map(str, texts))}
