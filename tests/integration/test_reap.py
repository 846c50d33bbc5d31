"""`reap`, on clusters that are planned and have their networks."""

import os
import shutil
import time
from pathlib import Path

from ansible_collections.ocplab.libvirt.plugins.module_utils._basics import process
from support import virt
from support.playbooks import STATE, footprint, play
from support.steps import LAB, RUN, step
from support.tools import module, networks, virsh


def test_it_destroys_what_has_expired_skips_what_is_in_use_and_goes_on_past_a_failure():
    before = footprint()
    for name in ("blocked", "busy", "extended", "gone"):
        step("cluster_plan", name=name, expires="1s", owner="nobody", **LAB)
    step("cluster_plan", name="lasting", **LAB)
    step("cluster_plan", name="extended", owner="nobody", expires="2 Days")
    assert not step("cluster_plan", name="extended", owner="nobody", expires="2 days")["changes"]
    living = {**RUN, "began": process.began(os.getpid())}
    step("cluster_plan", name="busy", owner="nobody", keep_lock=True, call={"run": living})
    virsh("net-start", "ocplab-blocked")
    virt.define("theirs", virt.interface("ocplab-blocked", "52:54:00:00:00:01"))
    virsh("start", "theirs")
    time.sleep(1)
    left = {each["name"]: each["seconds_left"] for each in module("cluster_info")["clusters"]}
    assert (left["gone"], left["lasting"], left["extended"] > 86400) == (0, None, True)

    all_five = networks()
    assert "- gone: network ocplab-gone" in step("cluster_reap", check=True, fails=True)["changes"]
    assert networks() == all_five
    run = play("reap", fails=True)
    for words in ("domain theirs is running on it", "Cluster gone is removed", "Cluster busy has expired, but stays"):
        assert words in run.words
    assert set(all_five) - set(networks()) == {"ocplab-gone"}

    virt.undefine("theirs")
    Path("/var/log/libvirt/qemu/theirs.log").unlink()
    step("cluster_teardown", name="busy", owner="nobody", call={"run": living})
    # A reap that is killed between the record and the network leaves this.
    shutil.rmtree(STATE / "blocked")
    step("cluster_reap")
    step("cluster_teardown", name="extended", owner="nobody")
    step("cluster_teardown", name="lasting")
    assert footprint() == before
