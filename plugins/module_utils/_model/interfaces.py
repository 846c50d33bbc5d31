"""Which variables each of the roles' modules takes as options, and which each entry point of a role reads."""

from __future__ import annotations

from .variables import ADD_ONS, RECORDED

_CLUSTER = ("name", "state_dir", "owner", "timeout")
# Each of these two names a cluster that was made by other means.
OTHER_CLUSTER = ("asset_dir", "kubeconfig")
_FOREIGN = (*OTHER_CLUSTER, "oc", "nodes")
_PREPARE = ("prepare_host", "packages")
_PLAN = (
    *_CLUSTER,
    *RECORDED,
    "pull_secret_file",
    *ADD_ONS,
    "verify_signature",
    "reset",
    "exclusive",
    "discard_volumes",
    *_PREPARE,
)
# How the lab host reaches a release. A job that fetches one takes these over the recorded values, and records nothing.
SOURCES = (
    "mirror_url", "graph_url", "release_controller_url", "okd_download_url", "image_mirrors", "signing_key_file",
    "pull_secret", "pull_secret_file", "ca_file", "proxy", "no_proxy",
)  # fmt: skip
_UPGRADE = (
    "release", "distribution", "architecture", "verify_signature", "tools_source", "upgrade_snapshot", "snapshot_state",
    "skip_checks",
)  # fmt: skip
# The roles read these themselves, at the end of a job or when it stalls.
READ_LATER = ("settle_time", "fetch_kubeconfig", "diagnosis_rules")
_ARCHIVE = ("archive", "ca_file", "proxy", "no_proxy")

MODULES = {
    "archive_info": ("name", "copies", "timeout", *_ARCHIVE),
    "cluster_archive": (*_CLUSTER, "archive", "overwrite", "snapshot", "skip_checks", *SOURCES),
    "cluster_restore": (*_PLAN, "archive"),
    "cluster_copies": (*_PLAN, "archive", "copies", "settle_time"),
    "cluster_reap": ("state_dir", "timeout", "keep_images"),
    "lab_host": (
        "name",
        "state_dir",
        "timeout",
        "storage_dir",
        "expose",
        "firmware",
        "tpm",
        "spares",
        "proxy",
        "no_proxy",
        "packages",
    ),
    "preflight_info": _PLAN,
    "cluster_plan": _PLAN,
    "cluster_assets": _CLUSTER,
    "cluster_machines": (*_CLUSTER, "autostart", "skip_checks", "discard_volumes", *_PREPARE),
    "cluster_health": (*_CLUSTER, *_FOREIGN, "settle_time", *_PREPARE),
    "cluster_addons": (*_CLUSTER, *_FOREIGN, *ADD_ONS, "ssh_keys", "exclusive", *_PREPARE),
    "cluster_upgrade": (*_CLUSTER, *_UPGRADE, *SOURCES),
    "cluster_worker": (*_CLUSTER, "node", "discard_volumes", "boot_image_source", *SOURCES),
    "cluster_export": (*_CLUSTER, "export_file", "overwrite"),
    "cluster_files": (*_CLUSTER, "fetch_kubeconfig"),
    "cluster_sample_app": _CLUSTER,
    "cluster_snapshot": (*_CLUSTER, "snapshot", "snapshot_state"),
    "cluster_teardown": (*_CLUSTER, "storage_dir", "keep_images", "copies", "asset_dir", "kubeconfig"),
}

_PRUNE = ("prune_paths", "prune_max_age", "prune_max_size", "prune_min_free", "prune_keep_latest", "prune_orphans")
# Every entry point also reads ocplab_result_file.
ENTRY_POINTS = {
    "host_prep": {"main": MODULES["lab_host"]},
    "install": {"main": (*_PLAN, *READ_LATER), "preflight": _PLAN},
    "fixups": {
        "main": (*MODULES["cluster_addons"], *READ_LATER),
        "doctor": ("name", "state_dir", "timeout", "asset_dir", "kubeconfig", "oc", "logs", "diagnosis_rules"),
    },
    "lifecycle": {
        "main": ("state_dir", "storage_dir", "timeout"),
        "stop": _CLUSTER,
        "start": (*_CLUSTER, "autostart", "skip_checks", *_PREPARE, *READ_LATER),
        "snapshot": (*MODULES["cluster_snapshot"], *_PREPARE, *READ_LATER),
        "revert": (*_CLUSTER, "snapshot", "skip_checks", *_PREPARE, *READ_LATER),
        "upgrade": (*MODULES["cluster_upgrade"], *_PREPARE, *READ_LATER),
        "save": (*MODULES["cluster_archive"], *_PREPARE, *READ_LATER),
        "restore": (*MODULES["cluster_restore"], "copies", *READ_LATER),
        "export": MODULES["cluster_export"],
        "replace": (*MODULES["cluster_worker"], "skip_checks", *_PREPARE, *READ_LATER),
    },
    "teardown": {
        "main": (*_CLUSTER, "storage_dir", "keep_images", "copies", "asset_dir"),
        "reap": MODULES["cluster_reap"],
        "prune": ("state_dir", "storage_dir", "timeout", *_PRUNE),
    },
}
