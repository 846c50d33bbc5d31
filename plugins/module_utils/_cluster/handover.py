"""Give a restored cluster its new pull secret, and a copy its own credentials in the place of the original's.

`restore` writes the new credentials to their usual places, and keeps the inherited ones in the files that
`state_files.HANDOVER` names. Those files say what is left to do, so any later job finishes the handover.
"""

from __future__ import annotations

import base64
import dataclasses
import re
import secrets
from pathlib import Path

from .._basics import files
from .._host import certificates, ssh_keys
from .._inputs import installer_input
from .._model.plan import Plan
from .._openshift import htpasswd, kubeconfigs
from .._openshift.editor import Editor
from .._openshift.oc import ApiAway, Item, NotYet, reason_for_wait
from .._run.step import Result, Step
from .._store import access, state_files
from .._store.deletion import Deleter
from .._store.record import Record
from .._store.state_files import INHERITED_KEY, INHERITED_KUBECONFIG, NEW_CLIENT_CA, NEW_PULL_SECRET, REVOKED_KUBECONFIG
from .addons import ssh_keys as keys_on_nodes
from .waiting import Reconciler

_STAGE = "credentials"
_TOKENS = "oauthaccesstokens.oauth.openshift.io,oauthauthorizetokens.oauth.openshift.io"


def make_own_credentials(plan: Plan) -> None:
    """Replace the archive's credentials in a new copy's state directory. The client CA's key is thrown away."""
    folder, kubeconfig = plan.folder, plan.assets / "auth/kubeconfig"
    authority = certificates.issue(f"admin-kubeconfig-signer-{plan.id[:8]}")
    admin = certificates.issue("system:admin", issuer=authority, group="system:masters")
    with access.scratch(plan) as scratch:
        private, public = ssh_keys.generate(f"ocplab-{plan.name}", scratch)
    contents = {
        folder / INHERITED_KUBECONFIG: files.read(kubeconfig),
        folder / INHERITED_KEY: files.read(folder / state_files.SSH_PUBLIC_KEY),
        folder / NEW_CLIENT_CA: authority.certificate,
        folder / state_files.SSH_KEY: private,
        folder / state_files.SSH_PUBLIC_KEY: public,
        kubeconfig: kubeconfigs.with_client(files.read(kubeconfig), *admin),
        # The OAuth server takes no shorter password for kubeadmin than the installer's 23 characters.
        plan.assets / "auth/kubeadmin-password": "-".join(secrets.token_hex(3)[:5] for _ in range(4)),
    }
    for path, text in contents.items():
        files.write(path, text)


def ask_for_pull_secret(record: Record) -> None:
    files.write(record.plan.folder / NEW_PULL_SECRET, installer_input.nodes_pull_secret(record.plan, record.secrets))


def _encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _set_pull_secret(editor: Editor, text: str) -> None:
    def replace(secret: Item) -> None:
        secret["data"] = {".dockerconfigjson": _encoded(text)}

    editor.edit("secrets", "pull-secret", replace, namespace="openshift-config", title="the cluster's pull secret")


def _trust(editor: Editor, authority: str, *, alone: bool) -> None:
    """Let the API servers trust a CA for admins' certificates."""

    def edit(bundle: Item) -> None:
        others = "" if alone else bundle["data"]["ca-bundle.crt"].replace(authority, "").strip() + "\n"
        bundle["data"]["ca-bundle.crt"] = others + authority

    title = "the original's admin kubeconfig: revoked" if alone else "the copy's own admin kubeconfig"
    editor.edit("configmaps", "admin-kubeconfig-client-ca", edit, namespace="openshift-config", title=title)


def _set_password(editor: Editor, password: str) -> None:
    """A cluster whose owner has removed kubeadmin stays without that user."""

    def edit(secret: Item) -> None:
        present = {"kubeadmin": base64.b64decode(secret["data"]["kubeadmin"]).decode()}
        secret["data"]["kubeadmin"] = _encoded(htpasswd.updated(present, {"kubeadmin": password})["kubeadmin"])

    if editor.oc.find("secrets", "kubeadmin", "kube-system"):
        editor.edit("secrets", "kubeadmin", edit, namespace="kube-system", title="the copy's own kubeadmin password")


def _verdicts(plan: Plan, kubeconfig: Path) -> set[bool]:
    """Ask each master whether it takes a kubeconfig."""
    found = set()
    for master in plan.with_role("master"):
        oc = dataclasses.replace(access.oc(plan), kubeconfig=kubeconfig, addresses=(master.reachable_at,))
        done = oc.attempt("get", "--raw=/api/v1/namespaces/default")
        if done.returncode and not re.search("Unauthorized|must be logged in", done.stderr):
            raise oc.failure(done)
        found.add(not done.returncode)
    return found


def _switch_kubeconfig(editor: Editor, plan: Plan) -> str | None:
    """The new kubeconfig has to work everywhere before the inherited kubeconfig is revoked."""
    _trust(editor, files.read(plan.folder / NEW_CLIENT_CA), alone=False)
    if False in _verdicts(plan, plan.assets / "auth/kubeconfig"):
        return "the API does not take the copy's own kubeconfig yet"
    (plan.folder / INHERITED_KUBECONFIG).replace(plan.folder / REVOKED_KUBECONFIG)
    editor.oc = access.oc(plan)
    return None


def _revoke_the_rest(step: Step, editor: Editor) -> str | None:
    plan = step.plan
    if not step.kept.get("is_revoked"):
        _trust(editor, files.read(plan.folder / NEW_CLIENT_CA), alone=True)
        _set_password(editor, files.read(plan.assets / "auth/kubeadmin-password"))
        inherited = ssh_keys.without_comments([files.read(plan.folder / INHERITED_KEY)])
        for role in keys_on_nodes.ROLES:
            keys_on_nodes.edit_keys(editor, role, [files.read(plan.folder / state_files.SSH_PUBLIC_KEY)], inherited)
        # A login on the original would otherwise go on in each copy.
        editor.oc.run("delete", _TOKENS, "--all", "--wait=false", seconds=60)
        step.kept["is_revoked"] = True
    if True in _verdicts(plan, plan.folder / REVOKED_KUBECONFIG):
        return "the API still takes the original's kubeconfig"
    return keys_on_nodes.still_missing(editor.oc, None, None)


def _advance(step: Step, editor: Editor) -> str | None:
    folder = step.plan.folder
    if (folder / NEW_PULL_SECRET).exists():
        _set_pull_secret(editor, files.read(folder / NEW_PULL_SECRET))
    if (folder / INHERITED_KUBECONFIG).exists() and (missing := _switch_kubeconfig(editor, step.plan)):
        return missing
    if (folder / REVOKED_KUBECONFIG).exists() and (missing := _revoke_the_rest(step, editor)):
        return missing
    Deleter().files(folder / name for name in state_files.HANDOVER)
    return None


def until_done(reconciler: Reconciler) -> Result | None:
    """Return the pending result while there is a handover, and once more at its end, when the kubeconfig changes."""
    step = reconciler.step
    if not step.record.has_handover:
        return None

    def still_missing() -> str | None:
        if not reconciler.reconcile():
            return reconciler.no_api
        try:
            return _advance(step, Editor(reconciler.target.oc, step.executor))
        except (ApiAway, NotYet) as failure:
            return reason_for_wait(failure)
        finally:
            reconciler.target.oc = access.oc(step.plan)

    return reconciler.poll(lambda: _STAGE, still_missing) or step.pending(_STAGE, "they are in place")
