"""The files of a cluster that go to the controller."""

from __future__ import annotations

from .._basics import files
from .._model.plan import Plan


def files_of(plan: Plan) -> dict[str, str]:
    """Return each file's content, by what follows `HOST-NAME` in its path. The kubeconfig has had no `oc login`."""
    found = {".kubeconfig": files.read(plan.assets / "auth/kubeconfig"), ".ca.crt": files.read(plan.auth / "ca.crt")}
    if plan.is_on_lan:
        found[".hosts"] = files.read(plan.auth / "hosts")
    return found
