"""Deadlines hold whatever hangs, and no step cuts a guest's power."""

import contextlib
import os
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._run.lock import Clock, Run, RunLock
from support.playbooks import STATE, Play, footprint
from support.steps import LAB, RUN, edit_history, step, switched_off_cluster
from support.tools import domains, module, sh, until, virsh

SMALL_DISK = Path("/var/lib/libvirt/images/small")


@pytest.fixture(autouse=True)
def nothing_is_left():
    before = footprint()
    yield
    step("cluster_teardown", name="lab")
    assert footprint() == before


@pytest.mark.slow
def test_a_hung_libvirtd_and_a_site_that_trickles_end_at_the_timeout():
    """They are in one test so that they wait side by side."""
    site = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{site.getsockname()[1]}"

    def trickle():
        with site, site.accept()[0] as client:
            client.send(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
            has_begun.set()
            with contextlib.suppress(OSError):
                while not is_over.wait(1):
                    client.send(b" ")

    has_begun, is_over = threading.Event(), threading.Event()
    switched_off_cluster()
    libvirtd = int(Path("/run/libvirtd.pid").read_text())
    with ThreadPoolExecutor(2) as pool:
        settings = {**LAB, "name": "slow", "timeout": "2s", "release_controller_url": url}
        slow = pool.submit(step, "cluster_plan", fails=True, **settings)
        pool.submit(trickle)
        try:
            assert has_begun.wait(60)
            os.kill(libvirtd, signal.SIGSTOP)
            runs = [Play(playbook, timeout="2s") for playbook in ("stop", "status", "doctor", "prune")]
            for run in runs:
                assert (
                    "libvirt's daemon (qemu:///system): it had not finished answering" in run.finish(fails=True).words
                )
            assert slow.result(60)["msg"].startswith(url)
        finally:
            os.kill(libvirtd, signal.SIGCONT)
            is_over.set()
    assert not Path("/run/ocplab-lab.lock").exists()
    step("cluster_teardown", name="slow")


@pytest.mark.slow
def test_a_shutdown_has_its_own_fifteen_minutes():
    switched_off_cluster()
    virsh("start", "lab-master-0")
    RunLock(Path("/run/ocplab-lab.lock"), "lab", Run(**RUN)).take(Clock(time.monotonic() - 3600, 7200))
    assert step("cluster_machines", state="stopped", once=True)["pending"]["elapsed"] > 3600
    too_long = step("cluster_machines", state="stopped", call={"waited": 901}, fails=True)
    assert "it did not shut down within 15m" in too_long["msg"]
    assert domains("--state-running") == ["lab-master-0"]


@pytest.mark.slow
def test_configs_that_expired_before_a_master_ever_ran_are_refused_at_once():
    switched_off_cluster()
    edit_history(configs_made=time.time() - 25 * 3600, started={"bootstrap": 1})
    assert "master-0 has never run" in step("cluster_machines", installing=True, fails=True)["msg"]
    edit_history(started={"bootstrap": 1, "master-0": 1})
    step("cluster_machines", installing=True)
    late = step("cluster_health", until="bootstrapped", call={"waited": 1201}, fails=True)
    assert "20 minutes have brought no sign" in late["msg"]
    assert module("cluster_bundle", **late["bundle_of"])["path"] == str(STATE / "lab/diagnosis.tar.gz")
    assert (STATE / "lab/diagnosis.tar.gz").exists()


@pytest.mark.slow
def test_a_guest_that_is_paused_for_a_full_disk_is_called_that_and_keeps_its_power():
    sh("mount", "--mkdir", "-t", "tmpfs", "-o", "size=400M,mode=755", "tmpfs", SMALL_DISK)
    try:
        switched_off_cluster(storage_dir=SMALL_DISK, skip_checks=[*LAB["skip_checks"], "disk"])
        sh("dd", "if=/dev/zero", f"of={SMALL_DISK}/filler", "bs=64k", check=False)
        # Its first boot writes to its disk.
        virsh("start", "lab-bootstrap")
        until(lambda: domains("--state-paused"))
        found, process = module("cluster_info"), virsh("domid", "lab-bootstrap")
        assert found["clusters"][0]["power"] == "1 of 2 paused for a full disk"
        assert any("2G promised" in line and "They can fill it" in line for line in found["lines"])
        assert (
            "cannot shut down, since it is paused for a full disk"
            in step("cluster_machines", state="stopped", fails=True)["msg"]
        )
        sh("mount", "-o", "remount,size=500M", SMALL_DISK)
        step("cluster_machines", installing=True)
        assert virsh("domid", "lab-bootstrap") == process
        step("cluster_teardown", name="lab")
    finally:
        sh("umount", "--lazy", SMALL_DISK)


@pytest.mark.slow
def test_start_leaves_a_crashed_guest_its_power():
    switched_off_cluster()
    panics = virsh("dumpxml", "lab-master-0").replace("<on_crash>destroy", "<on_crash>preserve")
    virsh("define", "/dev/stdin", stdin=panics.replace("</devices>", "<panic model='isa'/></devices>"))
    virsh("start", "lab-master-0")
    virsh("qemu-monitor-command", "lab-master-0", "--hmp", "o /b 0x505 1")
    until(lambda: virsh("domstate", "lab-master-0") == "crashed")
    assert "virsh destroy lab-master-0" in step("cluster_machines", installing=True, fails=True)["msg"]
    assert virsh("domstate", "lab-master-0") == "crashed"
