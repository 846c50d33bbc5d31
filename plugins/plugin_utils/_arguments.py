"""Turn a task's options, and on request the play's variables, into a module's arguments."""

from __future__ import annotations

import contextlib
import getpass
import multiprocessing
import os
import platform
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..module_utils._basics import process, values
from ..module_utils._basics.errors import Failure
from ..module_utils._host import ssh_keys
from ..module_utils._model import options
from ..module_utils._model.interfaces import MODULES, OTHER_CLUSTER, READ_LATER
from ..module_utils._model.variables import VARIABLES
from ..module_utils._release import mirrors
from ..module_utils._run.lock import Run
from ._inputs import plain
from ._play import Play, check_libraries, is_blank

# These report bad input in one list with all other problems. The other modules are not called with any.
_PREFLIGHT_MODULES = ("preflight_info", "cluster_plan")
_FOR_THE_WHOLE_HOST = ("lab_host", "cluster_reap")
# Without these, preflight would examine another cluster than the one that is meant.
_NAME_THE_CLUSTER = ("name", "state_dir", "owner")


def this_run(task_vars: Mapping[str, Any]) -> Run:
    """Identify the ansible-playbook process, which forks one for each task."""
    parent = multiprocessing.parent_process()
    pid = (parent and parent.pid) or os.getpid()
    who = f"user {os.getuid()} on {platform.node()}"
    with contextlib.suppress(KeyError, OSError):
        who = f"{getpass.getuser()}@{platform.node()}"
    if "awx_job_id" in task_vars:
        who = f"AWX job {task_vars['awx_job_id']} of {task_vars.get('awx_user_name', 'a schedule')}"
    return Run(who, process.machine(), pid, str(process.began(pid)))


def _own_ssh_keys() -> list[str]:
    """Return the public keys of the controller's user. The nodes cannot use a certificate."""
    found = []
    for path in sorted(Path(os.path.expanduser("~/.ssh")).glob("*.pub")):
        if not path.name.endswith("-cert.pub"):
            with contextlib.suppress(Failure, OSError):
                found += ssh_keys.public_keys([path.read_text("utf-8", "replace")], str(path))
    return list(dict.fromkeys(found))


@dataclass
class Arguments:
    """`clean` has the checked value of each variable among a module's options, and `own` its other options."""

    module: str
    clean: dict[str, Any] = field(default_factory=dict)
    own: dict[str, Any] = field(default_factory=dict)
    problems: dict[str, Failure] = field(default_factory=dict)

    def for_module(self) -> dict[str, Any]:
        arguments = dict(self.own)
        for name, value in self.clean.items():
            arguments[name] = options.dump(VARIABLES[name], value)
        return arguments

    def for_call(self) -> dict[str, Any]:
        """Return what only the controller knows, and a new plan needs."""
        if self.module not in _PREFLIGHT_MODULES and not self.clean.get("exclusive"):
            return {}
        problems = {name: [failure.subject, failure.cause, failure.remedy] for name, failure in self.problems.items()}
        return {"input_problems": problems, "default_ssh_keys": _own_ssh_keys()}

    def refuse(self, name: str, failure: Failure) -> None:
        """Keep a refusal for preflight's list, or raise it if the module has no such list."""
        if self.module not in _PREFLIGHT_MODULES or name in _NAME_THE_CLUSTER:
            raise failure
        self.problems[name] = failure


def _read_option(name: str, given: Mapping[str, Any], play: Play, *, from_variables: bool) -> Any:
    if not is_blank(given.get(name)):
        return play.readers.read(VARIABLES[name], given[name], name)
    if from_variables:
        return play.get(name)
    return None


def _check_pull_secret(arguments: Arguments) -> None:
    clean = arguments.clean
    if {"pull_secret", "pull_secret_file"} <= clean.keys() and clean["pull_secret"] != clean["pull_secret_file"]:
        cause = "ocplab_pull_secret is set as well, and differs"
        arguments.refuse("pull_secret_file", Failure("ocplab_pull_secret_file", cause, "Leave one of them out."))


def _check_other_variables(arguments: Arguments, play: Play) -> None:
    """Refuse now what a later task would refuse, and a cluster made by other means where this job would take `lab`."""
    for name in READ_LATER if arguments.module in _PREFLIGHT_MODULES else ():
        try:
            play.get(name)
        except Failure as failure:
            arguments.refuse(name, failure)
    if arguments.module in _FOR_THE_WHOLE_HOST:
        return
    if "copies" not in MODULES[arguments.module] and not is_blank(play.evaluate("copies")):
        remedy = "Leave it out. To work on one copy, give its name, such as ocplab_name=lab-1."
        arguments.refuse("copies", Failure("ocplab_copies", "only restore and destroy work on many copies", remedy))
    for name in set(OTHER_CLUSTER) - set(MODULES[arguments.module]):
        if not is_blank(play.evaluate(name)):
            cause = "it is for clusters made by other means, which only doctor, repair and destroy work on"
            arguments.refuse(name, Failure(VARIABLES[name].full_name, cause, "Leave it out, or run one of those jobs."))


def _warn_of_unused_mirror_files(arguments: Arguments, play: Play) -> None:
    if (
        "image_mirrors" not in arguments.clean
        or "manifests" in arguments.clean
        or "manifests" not in MODULES[arguments.module]
    ):
        return
    if kinds := mirrors.other_kinds(
        play.readers.documents(play.evaluate("image_mirrors") or [], "ocplab_image_mirrors")
    ):
        play.readers.files.warnings.append(
            f"ocplab_image_mirrors takes only the mirrors by digest. To get the {', '.join(kinds)} as well, "
            "give the same files in ocplab_manifests."
        )


def _check_certificate(arguments: Arguments) -> None:
    names = ("tls_cert_file", "tls_key_file")
    if not arguments.clean.keys() & names or arguments.problems.keys() & names:
        return
    from . import _tls

    if failure := _tls.pair_problem(*map(arguments.clean.get, names)):
        arguments.refuse("tls_key_file", failure)


def gather(module: str, task_args: Mapping[str, Any], play: Play) -> Arguments:
    """Check each option, and read the files that it names."""
    given, arguments = plain(task_args), Arguments(module)
    from_variables = values.boolean(given.get("from_variables", False), "from_variables")
    check_libraries()
    if from_variables:
        play.refuse_unknown()
    for name in given.keys() - set(MODULES[module]):
        arguments.own[name] = given[name]
    for name in MODULES[module]:
        try:
            value = _read_option(name, given, play, from_variables=from_variables)
        except Failure as failure:
            arguments.refuse(name, failure)
            continue
        if value is not None:
            arguments.clean[name] = value
    _check_certificate(arguments)
    _check_pull_secret(arguments)
    if from_variables:
        _check_other_variables(arguments, play)
        _warn_of_unused_mirror_files(arguments, play)
    return arguments
