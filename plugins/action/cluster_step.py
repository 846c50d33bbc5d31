"""Run one of the roles' modules: check its options, call it again while it waits, and show its progress."""

from __future__ import annotations

import dataclasses
import gc
import json
import time
from typing import Any

from ansible.plugins.action import ActionBase

from ..module_utils._basics.values import format_duration
from ..module_utils._model.variables import DEFAULT_NAME
from ..plugin_utils import _arguments, _dry_runs, _lock_keeper, _output, _result_file
from ..plugin_utils._play import Play

Result = dict[str, Any]
_REPEAT_SECONDS = 30
_STALL_SECONDS = 180
# What every install shows for a while counts only after this many times as long.
_TRANSIENT_STALLS = 5
_DIAGNOSIS_TIMEOUT = "90s"
_OBJECTS_PER_COLLECTION = 100_000


@dataclasses.dataclass
class _Progress:
    """The state that a wait is in: since when, when it was last shown, and what has been said about it."""

    state: tuple[str, str] | None = None
    since: float = 0.0
    shown: float = 0.0
    stalls: int = 0
    findings_shown: set[str] = dataclasses.field(default_factory=set)


def _progress_line(pending: Result) -> str:
    line = f"{pending['stage']}, {format_duration(pending['elapsed'])}: {pending['state']}"
    if "number" in pending:
        return f"[{pending['number']}] {line} ({pending['traffic']})"
    return line


class ActionModule(ActionBase):
    def _show(self, *lines: str) -> None:
        if not self._task.no_log:
            _output.show(lines, f"[{self._play.task_vars['inventory_hostname']}] ")

    def _call(self, module: str, arguments: Result) -> Result:
        result: Result = self._execute_module(f"ocplab.libvirt.{module}", arguments, task_vars=self._play.task_vars)
        return result

    def _run_on_host(self, command: str) -> int:
        return int(self._low_level_execute_command(command)["rc"])  # type: ignore[no-untyped-call]

    def _diagnose(self) -> Result:
        # Only a run that goes wrong pays for loading this.
        from ..plugin_utils import _diagnosis

        given = self._arguments.clean
        cluster = {"name": given.get("name", DEFAULT_NAME), "state_dir": given.get("state_dir")}
        if given.keys() & {"asset_dir", "kubeconfig"}:
            cluster = {key: given[key] for key in given.keys() & {"asset_dir", "kubeconfig", "oc"}}
        return _diagnosis.diagnose(
            lambda arguments: self._call("diagnosis_info", arguments),
            {**cluster, "timeout": _DIAGNOSIS_TIMEOUT},
            self._play.get("diagnosis_rules") or [],
        )

    def _explain_stall(self, progress: _Progress) -> None:
        from ..plugin_utils._diagnosis import finding_lines

        news = []
        for finding in self._diagnose().get("findings", []):
            is_telling = not finding["transient"] or progress.stalls >= _TRANSIENT_STALLS
            if is_telling and finding["id"] not in progress.findings_shown:
                progress.findings_shown.add(finding["id"])
                news.append(finding)
        if news:
            self._show("No progress for a while. The wait goes on; the likely cause:", *finding_lines(news))

    def _show_progress(self, progress: _Progress, pending: Result) -> None:
        now, state = time.monotonic(), (pending["stage"], pending["state"])
        is_new = state != progress.state
        if is_new or pending["is_progressing"]:
            progress.state, progress.since, progress.stalls = state, now, 0
        self._show(*pending["notices"])
        if is_new or now - progress.shown >= _REPEAT_SECONDS:
            self._show(_progress_line(pending))
            progress.shown = now
        patience = min(_STALL_SECONDS, pending["timeout"] / 10)
        if (
            pending["stage"] not in ("download", "host", "archive", "copies")
            and now - progress.since > (progress.stalls + 1) * patience
        ):
            progress.stalls += 1
            self._explain_stall(progress)

    def _until_done(self) -> Result:
        """Call the module until it is no longer pending, and return its result with the changes of all calls."""
        run, began = _arguments.this_run(self._play.task_vars), time.monotonic()
        call = {"run": dataclasses.asdict(run), **self._arguments.for_call()}
        arguments, progress = self._arguments.for_module(), _Progress()
        changes: list[str] = []
        diffs: list[Result] = []
        warnings: list[Any] = []

        def call_module(dry_run_grants: list[Any]) -> Result:
            call.update(clock=time.time(), waited=time.monotonic() - began, dry_run_grants=dry_run_grants)
            return self._call(self._arguments.module, {**arguments, "call": json.dumps(call)})

        while True:
            result = _dry_runs.beside_the_others(call_module([]), call_module)
            changes += result.get("changes", [])
            diffs += result.pop("diff", [])
            warnings += result.pop("warnings", [])
            if lock := result.pop("renew_lock", None):
                _lock_keeper.start(run, lock, self._run_on_host)
            pending = result.pop("pending", None)
            # If ansible-playbook was killed, this process must not carry on alone.
            if not pending or not _lock_keeper.is_alive(run):
                break
            call["resume"] = pending["resume"]
            self._show_progress(progress, pending)
        result.update(changed=bool(changes), changes=list(dict.fromkeys(changes)), warnings=warnings)
        if self._task.diff and changes:
            with_own_diff = {diff["after_header"] for diff in diffs}
            lines = [line for line in result["changes"] if line[2:] not in with_own_diff]
            result["diff"] = [*diffs, {"prepared": "\n".join(lines)}] if lines else diffs
        return result

    def _explained(self, result: Result) -> Result:
        """Show a failure's details as lines, and add the diagnosis to its result."""
        self._show(*result.pop("lines", ()))
        if result.pop("diagnose", False):
            diagnosis = self._diagnose()
            result["findings"] = findings = diagnosis.get("findings", [])
            if findings:
                self._show("Diagnosis:", *diagnosis["lines"])
            if findings and findings[0]["id"] != "unexplained":
                result["msg"] += f" The likeliest cause is {findings[0]['id']}; see the diagnosis above."
        if (cluster := result.pop("bundle_of", None)) and (bundle := self._call("cluster_bundle", cluster).get("path")):
            result["msg"] += f" The logs, without secrets, are in {bundle}."
        for warning in result.get("notes", ()):
            self._display.warning(warning)
        return result

    def _on_success(self, result: Result) -> Result:
        """Do the controller's part of a module's work. Most modules have none."""
        return result

    def _work(self) -> Result:
        self._arguments = _arguments.gather(str(self._task.action).rpartition(".")[2], self._task.args, self._play)
        for warning in self._play.readers.files.warnings:
            self._display.warning(warning)
        result = self._until_done()
        return self._explained(result) if result.get("failed") else self._on_success(result)

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> Result:
        super().run(tmp, task_vars)
        # Ansible parses each file of a module in this fork. With Python's default, the garbage collections during
        # that add a third to the time of every job.
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        self._play = Play.of(task_vars or {}, self._templar.template, self._loader)
        result = _result_file.around(self._play, self._work)
        # Without a subject it is not the collection's own failure, but one such as a crashed module.
        if not result.get("failed") or "subject" not in result:
            return result
        # People have seen the details as lines, and Ansible would print them again.
        kept = ("msg", "changed", "problems", "findings") if _output.is_for_programs() else ("msg", "changed")
        return _output.failed(result["subject"], {key: result[key] for key in kept if key in result})
