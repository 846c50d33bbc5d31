"""`save` and `restore` as playbooks, on a stopped cluster with 4.5G of data: a third each random, text and programs."""

import contextlib
import itertools
import random
import shutil
import statistics
import time
from pathlib import Path

import libvirt
from practice.places import BIN
from support.playbooks import STATE, STORAGE, Play, play
from support.steps import LAB, edit_history, step
from support.tools import module, sh

from .clusters import CONNECTION, until_running
from .measure import Row, seconds
from .modules import MIB, WORK

ARCHIVE, DISK = WORK / "lab.tar", STORAGE / "clusters/lab/master-0.qcow2"


def stopped_cluster_with_data():
    until_running("create", master_disk="5G")[0].kill()
    CONNECTION.lookupByName("lab-master-0").destroy()
    dice, text, program = random.Random(1), Path(libvirt.__file__).read_bytes() * 9, (BIN / "oc").read_bytes()
    with (WORK / "raw").open("wb") as file:
        for _ in range(1536):
            start = dice.randrange(len(program) - MIB)
            file.writelines([dice.randbytes(MIB), text[:MIB], program[start : start + MIB]])
    sh("qemu-img", "convert", "-n", "-f", "raw", "-O", "qcow2", WORK / "raw", DISK)
    (WORK / "raw").unlink()
    edit_history(bootstrapped=time.time(), installed=time.time())
    step("cluster_snapshot", snapshot="bench")


def megabytes_on_host():
    """Return the memory of the modules, their jobs and qemu-img. Pages that they share count once."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if any(word in (process / "cmdline").read_bytes() for word in (b"AnsiballZ", b"qemu-img")):
                total += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return total / 1000


def measured(playbook, is_done, **variables):
    """Return the run, its seconds until `is_done(run)`, and its peak memory."""
    started, run, peak = time.monotonic(), Play(playbook, **variables), 0
    ticks = itertools.count()
    while not is_done(run):
        assert run.process.poll() is None, run.output
        # Looking more often would take the CPU that is being measured.
        if not next(ticks) % 10:
            peak = max(peak, megabytes_on_host())
        time.sleep(0.05)
    return run, time.monotonic() - started, peak


def archives():
    WORK.mkdir()
    stopped_cluster_with_data()
    run, taken, peak = measured("save", lambda run: "PLAY RECAP" in run.output, snapshot="bench", archive=ARCHIVE)
    run.finish()
    pack = f"qemu-img convert -O qcow2 {DISK} flat && zstd -q -T2 --rm flat && sha256sum flat.zst >sum"
    yield Row(
        "save / qemu-img convert, zstd and sha256sum", taken, seconds(lambda: sh("sh", "-c", pack, cwd=WORK)), most=1
    )
    yield Row("  its peak memory in MB", peak, most=200)
    yield Row("  its size / that of zstd's file", ARCHIVE.stat().st_size / (WORK / "flat.zst").stat().st_size)
    play("destroy", name="lab")

    given = {"archive": ARCHIVE, "skip_checks": LAB["skip_checks"]}
    run, taken, peak = measured("restore", lambda _: CONNECTION.listDomainsID(), **given)
    run.kill()
    play("destroy", name="lab", keep_images=True)
    unpack = "sha256sum --check --quiet sum && zstd -q -d flat.zst"
    yield Row(
        "restore, until the VM runs / sha256sum and zstd",
        taken,
        seconds(lambda: sh("sh", "-c", unpack, cwd=WORK)),
        most=1,
    )
    yield Row("  its peak memory in MB", peak, most=200)

    times = {"restore": [], "create": []}
    for _ in range(3):
        for playbook, variables in (("restore", given), ("create", {"master_disk": "5G"})):
            run, taken = until_running(playbook, **variables)
            times[playbook].append(taken)
            run.kill()
            step("cluster_teardown", name="lab", keep_images=True)
    yield Row("a second restore / create, until the VM runs", *map(statistics.median, times.values()), most=1)
    shutil.rmtree(WORK)
    module("image_cache", max_age="0")


def megabytes_for_copies():
    """Return the memory of the routers and of the copies' DNS servers."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if b"dnsmasq" in (process / "cmdline").read_bytes():
                total += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return total / 1000


def copies():
    """The disk is empty, so that no guest takes the two cores from the next copy by booting under emulation."""
    WORK.mkdir()
    until_running("create")[0].kill()
    CONNECTION.lookupByName("lab-master-0").destroy()
    edit_history(bootstrapped=time.time(), installed=time.time())
    play("save", archive=ARCHIVE)
    play("destroy", name="lab")
    given, times = {"archive": ARCHIVE, "skip_checks": LAB["skip_checks"], "name": "ws"}, {1: [], 10: []}
    for count in (1, 1, 10, 1, 10):
        run, taken = until_running("restore", count, copies=count, **given)
        times[count].append(taken)
        run.kill()
        memory = megabytes_for_copies() / count
        disk = int(sh("du", "-skc", STORAGE / "clusters", STATE, "/etc/ocplab").split()[-2]) / 1000 / count
        play("destroy", name="ws", copies=count, keep_images=True)
    yield Row("ten copies / one copy, until the last VM runs", min(times[10]), min(times[1]), most=2)
    yield Row("  the disk of each copy in MB", disk, most=10)
    yield Row("  the memory of what runs for each copy in MB", memory, most=10)
    shutil.rmtree(WORK)
    module("image_cache", max_age="0")
