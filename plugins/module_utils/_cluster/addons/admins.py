"""The users who get cluster-admin from the collection."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..._openshift.editor import Editor
from ..._openshift.oc import Item

_RBAC = "rbac.authorization.k8s.io"
_BINDINGS = f"clusterrolebindings.{_RBAC}"
_NAME = "ocplab-admins"
_BINDING = {
    "apiVersion": f"{_RBAC}/v1",
    "kind": "ClusterRoleBinding",
    "roleRef": {"apiGroup": _RBAC, "kind": "ClusterRole", "name": "cluster-admin"},
}


def _subject_names(binding: Item) -> list[str]:
    return [subject["name"] for subject in binding.get("subjects", [])]


def _binding(editor: Editor) -> Item | None:
    return editor.oc.find(_BINDINGS, _NAME)


def apply(editor: Editor, names: Sequence[str]) -> None:
    subjects = [{"apiGroup": _RBAC, "kind": "User", "name": name} for name in sorted(set(names))]

    def set_subjects(binding: Item) -> None:
        # The API leaves an empty list out.
        if binding.get("subjects", []) != subjects:
            binding["subjects"] = subjects

    if names or _binding(editor):
        editor.edit(_BINDINGS, _NAME, set_subjects, new=_BINDING, show=_subject_names)


def take_out(editor: Editor, names: Collection[str]) -> None:
    """Take the role from these users, so that a later user with the same name does not get it."""
    present = _subject_names(_binding(editor) or {})
    if set(present).intersection(names):
        apply(editor, [name for name in present if name not in names])
