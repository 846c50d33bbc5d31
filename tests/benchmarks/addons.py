"""Add-ons on a running cluster, and the jobs that read a cluster with many snapshots."""

import json
import os
import tempfile
from pathlib import Path

from support.playbooks import oc, play
from support.steps import step
from support.tools import sh

from .measure import Row, beside, seconds


def write_manifests(folder, prefix, count):
    for index in range(count):
        metadata = {"name": f"{prefix}-{index}", "namespace": "default"}
        manifest = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"key": f"value {index}"}}
        Path(folder, f"{index}.json").write_text(json.dumps(manifest))


def manifests(count):
    """Yield what the manifests add to `repair`, when they are new and when they are unchanged."""
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        write_manifests(ours, f"ours-{count}", count)
        write_manifests(theirs, f"theirs-{count}", count)
        for state in ("new", "unchanged"):
            added = seconds(lambda: play("repair", manifests=ours)) - seconds(lambda: play("repair"))
            yield Row(
                f"{count} {state} manifests / oc apply", added, seconds(lambda: oc("apply", "-f", theirs)), most=2
            )


def users(count):
    passwords = {f"user-{index}": f"password-{index}" for index in range(count)}
    hashing = f"seq {count} | xargs -P{os.cpu_count()} -I@ htpasswd -nbB -C10 user-@ password-@"
    baseline = seconds(lambda: sh("sh", "-c", hashing))
    for state in ("new", "unchanged"):
        yield Row(
            f"repair, {count} {state} users / htpasswd",
            seconds(lambda: play("repair", users=passwords)),
            baseline,
            most=2,
        )


def on_one_cluster():
    play("create")
    for count in (100, 2000):
        yield from manifests(count)
    yield from users(500)
    with tempfile.TemporaryDirectory() as folder:
        yield Row("export / ping", *beside(lambda: play("export", export_file=f"{folder}/lab.yml"), rounds=3), most=2.5)
    play("stop")
    times = [seconds(lambda index=index: step("cluster_snapshot", snapshot=f"s{index}")) for index in range(50)]
    yield Row("the 50th snapshot / the first", times[-1], times[0], most=2)
    yield Row("status, with 50 snapshots / ping", *beside(lambda: play("status"), rounds=3), most=2.5)
    play("destroy", name="lab")
