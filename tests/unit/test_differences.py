"""What the resources list for a given plan and a given state of the host. Nothing here needs libvirt."""

import dataclasses
from xml.etree import ElementTree as ET

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.changes import Executor, alter, unreported
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._resources import node_disks, node_domains
from ansible_collections.ocplab.libvirt.plugins.module_utils._resources.observed import Observed
from ansible_collections.ocplab.libvirt.plugins.module_utils._virt import domains, machine
from support.variables import planned

GIB = 2**30
START = {"method": "bootstrap", "workers": 1, "worker_disks": ["1G"]}


def qcow2(path, size):
    """Write as much of a header as tells the size."""
    path.write_bytes(b"QFI\xfb" + (3).to_bytes(4, "big") + bytes(16) + size.to_bytes(8, "big") + bytes(480))


@pytest.fixture
def installed(tmp_path):
    """Return the record of an installed cluster with all its files, and its running domains."""
    record = planned(state_dir=tmp_path / "state", storage_dir=tmp_path / "storage", **START)
    record.history.bootstrapped = record.history.installed = 1.0
    record.change_plan(nodes=tuple(record.plan.members))
    plan, vms = record.plan, {}
    plan.disks_folder.mkdir(parents=True)
    for node in plan.nodes:
        record.history.started[node.disk_name] = 1.0
        record.history.sizes[node.disk_name] = [node.vcpus, node.memory]
        plan.ignition(node).touch()
        for path, disk in zip(plan.disk_paths(node), node.disks):
            qcow2(path, disk.size)
        root = ET.fromstring(machine.definition(node_domains.hardware_of(record, node), plan.tag, "x86_64", kvm=False))
        vms[node.name] = domains.Domain(None, plan.vm_name(node), root, plan.tag, "running", node.memory, node.vcpus)
    return record, vms


def listed(installed, variables=None, worker="running", gone=()):
    """Return the lines and the warnings for these variables, with worker-0 in this state and these files gone."""
    record, vms = installed
    record = planned(record, state_dir=record.plan.state_dir, **(variables or {}))
    vms["worker-0"] = dataclasses.replace(vms["worker-0"], state=worker)
    for vm in vms.values():
        vars(vm).update(next_definition=vm.definition, autostart=False)
    if not worker:
        del vms["worker-0"]
    for name in gone:
        (record.plan.disks_folder / name).unlink()
    observed, executor = Observed(record, record.plan.nodes, print, vms), Executor(check_mode=True)
    executor.apply(*node_disks.changes(observed), *node_domains.changes(observed))
    folder = f"{record.plan.disks_folder}/"
    return [[text.replace(folder, "") for text in texts] for texts in (executor.lines, executor.warnings)]


STARTED = "~ domain lab-worker-0: started"
DEFINED = "+ domain lab-worker-0, 192.168.126.51, 2 vCPUs, 8G, bios"
RESUMED = "~ domain lab-worker-0: resumed from where the host had saved it"


@pytest.mark.parametrize(
    ("state", "lines", "warning"),
    [
        ({}, [], None),
        ({"worker": "shut off"}, [STARTED], None),
        ({"worker": "paused"}, [STARTED], None),
        ({"worker": domains.SAVED}, [RESUMED, STARTED], None),
        ({"worker": None}, [DEFINED, STARTED], None),
        ({"worker": "shut off", "gone": ["worker-0.ign"]}, ["+ worker-0.ign", STARTED], None),
        (
            {"worker": "shut off", "gone": ["worker-0.qcow2"]},
            ["+ disk worker-0.qcow2, 100G", STARTED],
            "a fresh system",
        ),
        (
            {"worker": "shut off", "gone": ["worker-0.disk-1.qcow2"]},
            ["+ disk worker-0.disk-1.qcow2, 1G", STARTED],
            "a new disk",
        ),
        # A running guest still has a deleted file open.
        ({"gone": ["worker-0.qcow2", "worker-0.disk-1.qcow2"]}, [], None),
        (
            {"variables": {"worker_memory": "9G"}},
            ["~ domain lab-worker-0: 2 vCPUs, 9G (it has 2, 8G)"],
            "at its next start",
        ),
        (
            {"variables": {"worker_vcpus": 3}, "worker": "shut off"},
            ["~ domain lab-worker-0: 3 vCPUs, 8G (it has 2, 8G)", STARTED],
            None,
        ),
        ({"variables": {"worker_disks": ["2G"]}}, ["~ disk worker-0.disk-1.qcow2: 2G"], None),
        (
            {"variables": {"worker_disks": ["2G"]}, "worker": domains.SAVED},
            [RESUMED, STARTED, "~ disk worker-0.disk-1.qcow2: 2G"],
            None,
        ),
        (
            {"variables": {"worker_disks": ["1G", "3G"]}},
            ["+ disk worker-0.disk-2.qcow2, 3G", "~ domain lab-worker-0: worker-0.disk-2.qcow2 attached"],
            None,
        ),
        (
            {"variables": {"disk_cache": "unsafe"}},
            [f"~ domain lab-{name}-0: disk cache" for name in ("master", "worker")],
            "at its next start",
        ),
        (
            {"variables": {"autostart": True}},
            [f"~ domain lab-{name}-0: autostart True" for name in ("master", "worker")],
            None,
        ),
        (
            {"variables": {"workers": 2}},
            [
                "+ disk worker-1.qcow2, 100G",
                "+ disk worker-1.disk-1.qcow2, 1G",
                "+ domain lab-worker-1, 192.168.126.52, 2 vCPUs, 8G, bios",
                "~ domain lab-worker-1: started",
            ],
            None,
        ),
    ],
)
def test_the_changes_for_a_state_and_an_edit(installed, state, lines, warning):
    found, warnings = listed(installed, **state)
    assert found == lines
    assert all(warning in each for each in warnings) if warning else warnings == []
    assert bool(warnings) == bool(warning)


def test_a_masters_lost_disk_is_refused_before_any_change(installed):
    installed[1].pop("master-0")
    with pytest.raises(Failure, match="this master's disk is gone"):
        listed(installed, gone=["master-0.qcow2"])


@pytest.mark.parametrize(
    ("check_mode", "calls"), [(False, ["save", "first", "save", "save", "second", "save"]), (True, [])]
)
def test_the_executor_saves_around_each_change_and_in_check_mode_only_lists(check_mode, calls):
    made = []
    executor = Executor(check_mode, lambda: made.append("save"))
    executor.apply(unreported(lambda: made.append("first")), alter("it", lambda: made.append("second"), "Mind this."))
    assert (made, executor.lines, executor.warnings) == (calls, ["~ it"], ["Mind this."])


def test_a_change_that_fails_is_not_listed_and_ends_the_list():
    executor = Executor()
    with pytest.raises(ZeroDivisionError):
        executor.apply(alter("first"), alter("second", lambda: 1 / 0), alter("third"))
    assert executor.lines == ["~ first"]
