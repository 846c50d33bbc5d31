"""The playbooks, with a warm cache and a prepared host."""

import statistics
import tempfile
import time
from pathlib import Path

import libvirt
import yaml
from practice import pki
from practice.api import CSRS, Api
from practice.objects import ETCD
from practice.places import SWITCHES
from support.playbooks import STATE, Play, play
from support.steps import LAB, step

from .measure import Row, beside, ping, seconds

CONNECTION = libvirt.open("qemu:///system")


def soon(condition):
    """Return when the condition came about, to within 20 ms."""
    while not condition():
        time.sleep(0.02)
    return time.monotonic()


def until_domains(count, playbook="create", which=0, **variables):
    """Return the run, and how long it took until this many domains existed or ran."""
    started, run = time.monotonic(), Play(playbook, **variables)
    ended = soon(lambda: len(CONNECTION.listAllDomains(which)) >= count or run.process.poll() is not None)
    assert run.process.poll() is None, run.output
    return run, ended - started


def until_running(playbook, count=1, **variables):
    return until_domains(count, playbook, libvirt.VIR_CONNECT_LIST_DOMAINS_RUNNING, **variables)


def quiet_ping():
    return statistics.median(seconds(ping) for _ in range(3))


def one_cluster():
    times = []
    for _ in range(4):
        run, taken = until_running("create")
        run.kill()
        play("destroy", name="lab")
        times.append(taken)
    yield Row("create in place, until the VM is started / ping", statistics.median(times[1:]), quiet_ping(), most=6)

    until_running("create", 2, method="bootstrap")[0].kill()
    starts = []
    for _ in range(3):
        play("destroy", name="lab")
        baseline = quiet_ping()
        (SWITCHES / "slow-bootstrap").touch()
        run, taken = until_running("create", 2, method="bootstrap")
        starts.append(taken / baseline)
        if len(starts) < 3:
            run.kill()
    yield Row(
        "create with a bootstrap VM, until the last VM is started / ping",
        statistics.median(starts) * baseline,
        baseline,
        most=6,
    )

    (SWITCHES / "slow-install").touch()
    run.reach("nodes Ready 1/1")
    api, waits = Api.from_kubeconfig(STATE / "lab/auth/kubeconfig"), []
    (SWITCHES / "slow-bootstrap").unlink()
    complete = soon(lambda: "MemberRemoved" in str(api.get(ETCD)))
    yield Row(
        "bootstrap's end to the next task, in seconds",
        soon(lambda: "Delete the bootstrap" in run.output) - complete,
        most=3,
    )

    run.reach("install, ")
    # The first connection went through the bootstrap machine.
    api, node = (Api.from_kubeconfig(STATE / "lab/auth/kubeconfig") for _ in range(2))
    node.headers.update({"Impersonate-User": "system:node:master-0", "Impersonate-Group": "system:nodes"})
    for index in range(12):
        time.sleep(index * 0.37 % 2)
        name = node.file_csr(
            pki.request("system:node:master-0", names=["master-0"]).cert,
            "kubelet-serving",
            ["digital signature", "server auth"],
        )
        waits.append(seconds(lambda name=name: soon(lambda: api.get(f"{CSRS}/{name}").get("status"))))
    yield Row("a valid CSR to its approval, worst of 12, in seconds", max(waits), most=1)
    (SWITCHES / "slow-install").unlink()
    log = STATE / "lab/install/.openshift_install.log"
    complete = soon(lambda: "Install complete!" in log.read_text())
    yield Row(
        "the install's end to the next task, in seconds",
        soon(lambda: "Wait until the cluster is healthy" in run.output) - complete,
        most=3,
    )
    run.finish()

    yield Row("create on a finished cluster / ping", *beside(lambda: play("create"), rounds=7), most=4)
    baseline = quiet_ping()
    yield Row("destroy / ping", seconds(lambda: play("destroy", name="lab")), baseline, most=2.5)
    yield Row("preflight / ping", *beside(lambda: play("preflight")), most=4)


def manifests():
    with tempfile.TemporaryDirectory() as folder:
        for index in range(200):
            data = {f"key-{number}": "value " * 10 for number in range(20)}
            manifest = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": f"c{index}"}, "data": data}
            Path(folder, f"{index}.yaml").write_text(yaml.safe_dump(manifest))
        skipped = [*LAB["skip_checks"], "install_config"]
        with_them, without = beside(
            lambda: play("create", "--check", manifests=folder, skip_checks=skipped),
            lambda: play("create", "--check", skip_checks=skipped),
            rounds=3,
        )
    yield Row("what 200 manifests add to create --check, in seconds", with_them - without, most=2)


def many():
    until_domains(1, masters=3)[0].kill()
    times, counts = [], []
    for workers in (27, 0):
        play("destroy", name="lab")
        run, taken = until_domains(
            4 + workers, masters=3, workers=workers, skip_checks=[*LAB["skip_checks"], "memory", "disk"]
        )
        times.append(taken)
        counts.append(run.kill().output.count("TASK ["))
    yield Row("create, until 30 nodes are defined / 3 nodes", *times, most=1.5)
    yield Row("  tasks up to there, 30 nodes / 3 nodes", *counts, most=1)
    play("destroy", name="lab")
    until_running("create", 6, masters=3, workers=2)[0].kill()
    for domain in CONNECTION.listAllDomains(libvirt.VIR_CONNECT_LIST_DOMAINS_RUNNING):
        domain.suspend()
    baseline = quiet_ping()
    yield Row("destroy, with 6 VMs / ping", seconds(lambda: play("destroy", name="lab")), baseline)


def status():
    names = [f"lab-{index}" for index in range(20)]
    for name in names:
        run, _ = until_domains(len(CONNECTION.listAllDomains()) + 1, name=name)
        run.kill()
        for domain in CONNECTION.listAllDomains(libvirt.VIR_CONNECT_LIST_DOMAINS_ACTIVE):
            domain.destroy()
    assert play("status").output.count(" stopped ") == 20
    yield Row("status, with 20 stopped clusters / ping", *beside(lambda: play("status")), most=2.5)
    for name in names:
        step("cluster_teardown", name=name)
