"""Write the files that follow from the table of variables. With --check, fail if one of them is stale."""

from __future__ import annotations

import json
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

import yaml
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.packages import PACKAGES
from ansible_collections.ocplab.libvirt.plugins.module_utils._model import options
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.interfaces import ENTRY_POINTS, SOURCES
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variable import Variable, declared_in
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variables import (
    ADD_ONS,
    RECORDED,
    VARIABLES,
    JobOptions,
)

CHECKOUT = Path(__file__).resolve().parents[1]
NOTICE = "`make generate` writes this from plugins/module_utils/_model/variables.py."
# The short and the long description of each entry point.
PURPOSES = {
    ("host_prep", "main"): (
        "Prepare a lab host",
        "Installs missing packages, starts libvirt and creates the directories. Upgrades and restarts nothing.",
    ),
    ("install", "main"): (
        "Create, resume or scale a cluster",
        "Ends with a healthy cluster that has its add-ons. A variable that is not set keeps its recorded value.",
    ),
    ("install", "preflight"): (
        "Find what would stop an install",
        "Lists every problem that would stop an install, and changes nothing.",
    ),
    ("fixups", "main"): (
        "Apply the fix-ups to a cluster",
        "Applies the add-ons, approves the nodes' certificate requests, and waits until the cluster is healthy.",
    ),
    ("fixups", "doctor"): ("Explain what is wrong", "Examines a cluster or logs, and changes nothing."),
    ("lifecycle", "main"): (
        "List the clusters",
        "Prints a table of the clusters on the lab host, and changes nothing.",
    ),
    ("lifecycle", "stop"): ("Stop a cluster", "Shuts the guests down gracefully, workers first."),
    ("lifecycle", "start"): (
        "Start a cluster",
        "Starts the network and the VMs, renews expired node certificates, and waits until the cluster is healthy.",
    ),
    ("lifecycle", "snapshot"): (
        "Take or delete a snapshot",
        "Shuts a running cluster down for the snapshot, and then starts the cluster again.",
    ),
    ("lifecycle", "revert"): (
        "Return a cluster to a snapshot",
        "Discards all changes since the snapshot, and waits until the cluster is healthy.",
    ),
    ("lifecycle", "replace"): (
        "Install a worker again with a new system disk",
        "Drains the worker first if the worker is alive. The worker keeps its name, its address and its extra disks.",
    ),
    ("lifecycle", "upgrade"): (
        "Upgrade a cluster",
        "Checks that the cluster can upgrade, takes a snapshot, and waits until every node runs the new release.",
    ),
    ("lifecycle", "export"): (
        "Write a cluster's definition to a vars file",
        "The file is on the controller. The file has no secret, and says which secrets you have to supply.",
    ),
    ("lifecycle", "save"): (
        "Save a cluster to one file",
        "A running cluster is stopped only for a snapshot. The file holds the pull secret and the cluster's keys.",
    ),
    ("lifecycle", "restore"): (
        "Restore a cluster from an archive",
        "Restores the cluster, and then applies the variables of create. "
        "The role needs no registry or mirror, and never overwrites a cluster.",
    ),
    ("teardown", "main"): (
        "Remove a cluster",
        "Deletes the resources that are on record for the cluster, and nothing else.",
    ),
    ("teardown", "reap"): (
        "Destroy the clusters whose time has run out",
        "Destroys each cluster whose ocplab_expires has passed, whoever owns it. Skips a cluster that a job is using.",
    ),
    ("teardown", "prune"): ("Free disk space", "Removes cached images and tools that nothing depends on."),
}


def as_yaml(document: object) -> str:
    return yaml.safe_dump(document, sort_keys=False, width=100)


def argument_specs(role: str) -> str:
    specs = {}
    for entry_point, names in ENTRY_POINTS[role].items():
        short, long = PURPOSES[role, entry_point]
        listed = {VARIABLES[name].full_name: options.docs_of(VARIABLES[name]) for name in (*names, "result_file")}
        specs[entry_point] = {"short_description": short, "description": long, "options": listed}
    return f"---\n# {NOTICE}\n{as_yaml({'argument_specs': specs})}"


def _commented(text: str) -> str:
    return textwrap.indent(text, "# ", lambda _: True).replace("# \n", "#\n")


def _package_lists() -> str:
    text = ""
    for family, title in (("debian", "Debian and Ubuntu"), ("redhat", "Fedora and Enterprise Linux")):
        lists = {need: getattr(packages, family) for need, packages in PACKAGES.items()}
        document = yaml.safe_dump({"ocplab_packages": lists}, sort_keys=False, default_flow_style=None, width=110)
        text += "\n" + _commented(f"The usual packages on {title}:\n{document}")
    return text


def defaults(role: str) -> str:
    """Return a role's defaults as comments. A real default would replace what a cluster has on record."""
    text = (
        f"---\n# {NOTICE}\n#\n"
        "# These are the role's variables with their defaults. The defaults are comments, because a variable that is\n"
        "# not set keeps the cluster's recorded value. To change a variable, copy its line to your own vars.\n"
    )
    for name in dict.fromkeys(name for names in ENTRY_POINTS[role].values() for name in (*names, "result_file")):
        variable = VARIABLES[name]
        default = "" if variable.default is None else f" {json.dumps(variable.default)}"
        text += "\n" + _commented(f"{textwrap.fill(variable.description, 116)}\n{variable.full_name}:{default}\n")
    return text + _package_lists() if role == "host_prep" else text


def table(variables: Iterable[Variable], *, with_changes: bool = False) -> str:
    headings = ["Variable", "Type", "Meaning"]
    if with_changes:
        headings.append("Can change")
    rows = [headings, ["---"] * len(headings)]
    for variable in variables:
        kind = variable.kind.type
        if variable.is_secret:
            kind += ", secret"
        rows.append([f"`{variable.full_name}`", kind, variable.description_with_default, variable.may_change.value])
    return "".join(f"| {' | '.join(row[: len(headings)])} |\n" for row in rows)


def manual() -> str:
    sources = ", ".join(f"`{VARIABLES[name].full_name}`" for name in SOURCES)
    return f"""# Variables

<!-- {NOTICE} -->

- You can give a number or a boolean as text, such as `"3"` or `"false"`. You can give a list or a mapping as YAML text.
- A variable that is blank or `omit` counts as not set.
- Sizes and times need a unit. Sizes are binary: `16G`, `16GB` and `16GiB` are the same size.
- In a path on the lab host, `~` is the home of the user who logged in to the lab host.
  In a path on the controller, `~` is the home of the user on the controller.
- The collection refuses an unknown `ocplab_` variable. Do not give your own variables the prefix `ocplab_`.

The column "Type" shows the type in the roles' argument specs.
The argument specs apply when you use a role in [your own playbook](own-playbook.md#argument-specs).
The collection never shows a value that is marked "secret", and stores secret values apart from the cluster's plan.

## Which job takes what

You can use one vars file for every playbook. If a variable concerns a job, the job either applies the variable or
fails with the reason. A job ignores all other variables. For example, `stop` ignores `ocplab_workers`.

| Jobs | Variables that the jobs take |
|---|---|
| `create`, `preflight`, `restore` | All variables of [the cluster](#the-cluster) and the [add-ons](#add-ons). |
| `repair` | The add-ons, `ocplab_ssh_keys` and `ocplab_exclusive`. |
| `upgrade`, `replace`, `save` | {sources}. The values apply to that job only, and are not recorded. |
| `restore`, `destroy` | `ocplab_copies`. The other jobs work on one cluster, and refuse this variable. |
| `start` | `ocplab_autostart`. |
| `doctor`, `repair`, `destroy` | `ocplab_asset_dir` and `ocplab_kubeconfig`. The other jobs refuse both variables. |

`ansible-doc -t role ocplab.libvirt.ROLE` lists all variables of each job.

## The job

These variables apply to one job only, and are not recorded.

{table(declared_in(JobOptions).values())}
## The cluster

**For an existing cluster, a variable that is not set keeps its recorded value.** To return a variable to its
default, name the variable in `ocplab_reset`. The default sizes are OpenShift's documented minimums.

{table(RECORDED.values(), with_changes=True)}
## Add-ons

`create` and `repair` apply these variables. If a variable is not set, that part of the cluster stays unchanged.

{table(ADD_ONS.values())}"""


def survey() -> str:
    """Every answer is text, since only that can be left blank.

    No question has a default: AWX ranks even an empty one above the variables of the template and of the inventory.
    """
    questions = []
    for variable in VARIABLES.values():
        if not variable.question:
            continue
        question = {
            "variable": variable.full_name,
            "question_name": variable.question,
            "question_description": variable.description_with_default.replace("`", ""),
            "type": "text",
            "required": False,
        }
        if variable.kind.type == "list":
            question["type"] = "textarea"
        questions.append(question)
    about = "A blank answer keeps the template's value, or the recorded value of an existing cluster."
    return json.dumps({"name": "ocplab.libvirt.create", "description": about, "spec": questions}, indent=2) + "\n"


def generated() -> dict[Path, str]:
    texts = {
        "docs/variables.md": manual(),
        "examples/awx/survey.json": survey(),
    }
    for role in ENTRY_POINTS:
        texts[f"roles/{role}/meta/argument_specs.yml"] = argument_specs(role)
        texts[f"roles/{role}/defaults/main.yml"] = defaults(role)
    return {CHECKOUT / name: text for name, text in texts.items()}


def main() -> None:
    for path, text in generated().items():
        if "--check" not in sys.argv:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            sys.exit(f"{path.relative_to(CHECKOUT)} is stale. Run `make generate`.")


if __name__ == "__main__":
    main()
