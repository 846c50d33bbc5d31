"""Write the definition that cluster_export returns to its file on the controller."""

from __future__ import annotations

from pathlib import Path

from ..module_utils._basics import files
from ..module_utils._basics.errors import Failure, from_os_error
from ..plugin_utils import _vars_file
from ..plugin_utils._inputs import plain
from . import cluster_step
from .cluster_step import Result


class ActionModule(cluster_step.ActionModule):
    def _on_success(self, result: Result) -> Result:
        path = Path(self._arguments.clean["export_file"]).resolve()
        definition, to_supply = plain([result["definition"], result["to_supply"]])
        text = _vars_file.text(f"Cluster {definition['ocplab_name']}, {result['version']}", definition, to_supply)
        lines = [f"The definition is in {path}."]
        if to_supply:
            missing = ", ".join(to_supply)
            lines.append(f"  The file has no secrets. For the same cluster on another host, also supply: {missing}.")
        try:
            is_changed = files.read(path) != text
            if is_changed and path.exists() and not self._arguments.clean.get("overwrite"):
                remedy = "Choose another ocplab_export_file, or set ocplab_overwrite=true."
                raise Failure(str(path), "it exists, and has other content", remedy)
            if is_changed and not self._task.check_mode:
                files.write(path, text, 0o644, keep_metadata=True)
        except OSError as error:
            raise Failure(str(path), from_os_error(error).cause, "Choose another ocplab_export_file.") from None
        changes = [f"+ {path}"] if is_changed else []
        return {**result, "changed": is_changed, "changes": changes, "lines": [] if self._task.check_mode else lines}
