"""Spare machines and their BMC, with real Redfish clients as the judges. No cluster has to be installed for that."""

import json
import os
import time
import urllib.parse
from pathlib import Path

import jsonschema
import pytest
import sushy
import yaml
from ansible_collections.ocplab.libvirt.plugins.module_utils._release import live_iso
from practice import ignition
from practice.listener import listen
from practice.places import ADDRESS, CACHE, WEB, WORLD
from support import ironic, office
from support.playbooks import STATE, STORAGE, footprint
from support.steps import edit_history, step, switched_off_cluster
from support.tools import dig, domains, module, sh, until, virsh

GATEWAY, SPARE = "192.168.126.1", "192.168.126.254"
BMC = f"https://{GATEWAY}:8623"
AUTH, MEDIA = STATE / "lab/auth", STORAGE / "clusters/lab/spoke-0.media.iso"
SPOKE = {"name": "spoke", "count": 2, "cluster": "spoke1", "vcpus": 1, "memory": "1G", "disk": "64M"}
# A checkout of metal3-io/baremetal-operator, for its CRD.
METAL3 = os.environ.get("OCPLAB_METAL3_SOURCE")


def password():
    return (AUTH / "bmc-password").read_text()


def system(name="lab-spoke-0"):
    client = sushy.Sushy(f"{BMC}/redfish/v1", username="admin", password=password(), verify=str(AUTH / "bmc.crt"))
    return client.get_system(f"/redfish/v1/Systems/{name}")


def drive():
    (cd,) = system().managers[0].virtual_media.get_members()
    return cd


def status_of(path, body=None, login=None, before=()):
    options = ["--json", json.dumps(body)] if body is not None else []
    curl = ["curl", "-sk", "-m5", "-o/dev/null", "-w%{http_code}", "-u", login or f"admin:{password()}", *options]
    return int(sh(*before, *curl, f"{BMC}/redfish/v1/{path}", check=False))


def on_spare(command, **options):
    login = ["ssh", "-F/dev/null", "-oBatchMode=yes", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
    login += ["-oConnectTimeout=3", "-oServerAliveInterval=3"]
    return sh(*login, "-i", AUTH / "ssh-key", f"root@{SPARE}", command, **options)


def is_live():
    until(lambda: on_spare("echo up", check=False))
    return "coreos.liveiso" in on_spare("cat /proc/cmdline")


def fence(action):
    root = CACHE / "debs/root"
    options = f"ip={GATEWAY}\nipport=8623\nusername=admin\npassword={password()}\nssl_insecure=1\naction={action}\n"
    options += "systems_uri=/redfish/v1/Systems/lab-spoke-0\n"
    environment = {**os.environ, "PYTHONPATH": f"{root}/usr/share/fence"}
    return sh("/usr/bin/python3", root / "usr/sbin/fence_redfish", stdin=options, env=environment)


def apply(**variables):
    """Run the host's part of `create`, and switch the master off again."""
    step("cluster_plan", **variables)
    discard = variables.get("discard_volumes", False)
    changes = step("cluster_machines", installing=True, discard_volumes=discard)["changes"]
    virsh("destroy", "lab-master-0")
    return changes


def serve_live_iso():
    config = ignition.machine((STATE / "lab/ssh-key.pub").read_text(), {}).encode()
    content = bytearray((CACHE / "guest.iso").read_bytes())
    for offset, data in live_iso.patches(CACHE / "guest.iso", config, []):
        content[offset : offset + len(data)] = data
    (WORLD / "web/agent.iso").write_bytes(content)
    return config


class TestSpares:
    """These tests are the stages of the spares' life."""

    def test_they_are_defined_and_left_off_with_their_names(self):
        TestSpares.before = footprint()
        switched_off_cluster(method="in-place", spares=[SPOKE])
        edit_history(bootstrapped=time.time(), installed=time.time())
        assert [spare["power"] for spare in module("cluster_info")["clusters"][0]["spares"]] == ["shut off"] * 2
        assert dig(GATEWAY, "spoke-0.lab.ocplab.test") == [SPARE]
        for name in ("api", "api-int", "console.apps"):
            assert dig(GATEWAY, f"{name}.spoke1.ocplab.test") == ["192.168.126.253", SPARE]
        assert not [line for line in step("cluster_plan", check=True)["changes"] if "spoke" in line or "BMC" in line]

    def test_the_inventory_lists_them_apart_from_the_nodes(self, tmp_path):
        (tmp_path / "ocplab.yml").write_text("plugin: ocplab.libvirt.nodes")
        listed = json.loads(sh("ansible-inventory", "-i", tmp_path / "ocplab.yml", "--list"))
        assert (listed["cluster_lab"]["hosts"], listed["spares"]["hosts"]) == (
            ["master-0.lab"],
            ["spoke-0.lab", "spoke-1.lab"],
        )

    def test_a_baremetalhost_leads_to_its_machine(self):
        namespace, secret, host, *_ = yaml.safe_load_all((AUTH / "baremetalhosts.yaml").read_text())
        assert (namespace["metadata"]["name"], secret["stringData"]["password"]) == ("spoke1", password())
        found = system(
            host["spec"]["bmc"]["address"].removeprefix(f"redfish-virtualmedia://{GATEWAY}:8623/redfish/v1/Systems/")
        )
        assert list(found.ethernet_interfaces.summary) == [host["spec"]["bootMACAddress"]]
        assert (found.boot.mode.value, found.secure_boot.enabled) == (host["spec"]["bootMode"], False)

    def test_it_is_valid_against_metal3s_crd(self):
        if not METAL3:
            pytest.skip("OCPLAB_METAL3_SOURCE is not set")
        crd = yaml.safe_load(next(Path(METAL3).rglob("bases/metal3.io_baremetalhosts.yaml")).read_text())
        schema = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        spec = schema["properties"]["spec"]
        for part in (spec, spec["properties"]["bmc"], spec["properties"]["rootDeviceHints"]):
            part["additionalProperties"] = False
        jsonschema.validate(list(yaml.safe_load_all((AUTH / "baremetalhosts.yaml").read_text()))[2], schema)

    def test_a_client_reaches_only_this_clusters_spares(self):
        insert = "VirtualMedia/Cd/Actions/VirtualMedia.InsertMedia"
        assert status_of("Systems", login="admin:wrong") == 401
        for other in ("lab-master-0", virsh("domuuid", "lab-master-0")):
            for kind in ("Systems", "Managers"):
                assert [status_of(f"{kind}/{other}"), status_of(f"{kind}/{other}/{insert}", {"Image": WEB})] == [
                    404,
                    404,
                ]
        assert (status_of("Systems"), status_of("Systems", before=["setpriv", "--reuid=nobody"])) == (200, 0)
        with office.lan():
            office.at("laptop", "ip", "route", "add", GATEWAY, "via", office.HOST)
            assert (office.reaches(GATEWAY, 53), office.reaches(GATEWAY, 8623)) == (True, False)

    def test_media_come_only_from_a_server_and_are_limited_in_size(self):
        huge = listen(lambda request: request.reply(200, Content_Length=9 * 2**30))
        for url, words in [
            ("file:///etc/hostname", "must be an http or https URL"),
            ("http://localhost:8080/x", "local to the lab host"),
            (f"http://{ADDRESS}:{huge.server_port}/", "file size exceeded"),
            (f"{WEB}/missing.iso", "404"),
        ]:
            with pytest.raises(sushy.exceptions.BadRequestError, match=words):
                drive().insert_media(url)
        assert (drive().inserted, list(MEDIA.parent.glob("*media*"))) == (False, [])

    def test_fence_redfish_switches_a_machine_on_and_off(self):
        assert ("Powered ON" in fence("on"), domains("--state-running")) == (True, ["lab-spoke-0"])
        assert ("Powered OFF" in fence("off"), domains("--state-running")) == (True, [])

    @pytest.mark.slow
    def test_a_machine_installs_itself_from_the_iso_and_reboots_from_its_disk(self):
        config = serve_live_iso()
        drive().insert_media(f"{WEB}/agent.iso")
        system().set_system_boot_options(sushy.BootSource.CD, enabled=sushy.BootSourceOverrideEnabled.CONTINUOUS)
        system().reset_system(sushy.ResetType.ON)
        assert is_live()
        assert on_spare("hostname; nc -w 3 192.168.126.1 8623 -e true && echo reached").split() == [
            "spoke-0",
            "reached",
        ]
        on_spare("cat >/sysroot/config && coreos-installer install -i /config /dev/vda", stdin=config.decode())
        on_spare("(sleep 1; reboot -f) >/dev/null 2>&1 &")
        until(lambda: "platform" in (line := on_spare("cat /proc/cmdline", check=False)) and "liveiso" not in line)
        # Through the BMC, the override counts again.
        system().reset_system(sushy.ResetType.FORCE_RESTART)
        assert is_live()
        drive().eject_media()
        assert not MEDIA.exists()
        system().reset_system(sushy.ResetType.FORCE_RESTART)
        assert not is_live()
        step("cluster_machines", state="stopped")

    @pytest.mark.slow
    def test_ironic_inspects_a_baremetalhost_and_boots_a_live_iso_on_it(self, tmp_path):
        _, secret, host, *_ = yaml.safe_load_all((AUTH / "baremetalhosts.yaml").read_text())
        address = urllib.parse.urlsplit(host["spec"]["bmc"]["address"])
        login = {f"redfish_{key}": value for key, value in secret["stringData"].items()}
        place = {"redfish_address": f"https://{address.netloc}", "redfish_system_id": address.path}
        node = {
            "name": "spoke-0",
            "driver": "redfish",
            "driver_info": {**place, **login, "redfish_verify_ca": False},
            "properties": {"capabilities": "boot_mode:uefi"},
            "instance_info": {"boot_iso": f"{WEB}/agent.iso"},
        }
        serve_live_iso()
        with ironic.running(tmp_path):
            ironic.ask("POST", "nodes", node)
            ironic.provision("spoke-0", "manage", "manageable")
            ironic.provision("spoke-0", "inspect", "manageable")
            assert [port["address"] for port in ironic.ask("GET", "ports")["ports"]] == [host["spec"]["bootMACAddress"]]
            ironic.provision("spoke-0", "provide", "available")
            ironic.provision("spoke-0", "active", "active")
            assert is_live()
            ironic.provision("spoke-0", "deleted", "available")
        assert (domains("--state-running"), MEDIA.exists()) == ([], False)

    def test_a_snapshot_holds_them_and_a_start_powers_on_those_that_ran(self):
        disk = STORAGE / "clusters/lab/spoke-1.qcow2"
        system("lab-spoke-1").reset_system(sushy.ResetType.ON)
        step("cluster_snapshot", snapshot="empty")
        assert domains("--state-running") == []
        fewer = [{**SPOKE, "count": 1}]
        step("cluster_plan", spares=fewer)
        sh("qemu-io", "-c", "write 0 1k", disk)
        assert (
            "lab-spoke-1 stays, since its disk has been written to" in step("cluster_machines", installing=True)["said"]
        )
        virsh("destroy", "lab-master-0")
        assert "lab-spoke-1" in domains()
        assert "lab-spoke-1: its disk has been written to" in step("cluster_plan", spares=fewer, fails=True)["msg"]
        apply(spares=fewer, discard_volumes=True)
        assert ("lab-spoke-1" in domains(), status_of("Systems/lab-spoke-1")) == (False, 404)
        assert dig(GATEWAY, "api.spoke1.ocplab.test") == [SPARE]

        step("cluster_snapshot", name="lab", snapshot="empty", revert=True)
        apply()
        assert "lab-spoke-1" in domains("--state-running")
        assert '"data": true' not in sh("qemu-img", "map", "-U", "--output=json", disk)

    def test_the_bmc_goes_with_the_last_spare_and_destroy_takes_the_media(self):
        apply(spares=[{**SPOKE, "count": 0}], discard_volumes=True)
        assert (domains(), sh("ss", "-Hltn", "sport = :8623"), list(AUTH.glob("b*"))) == (["lab-master-0"], "", [])
        assert (dig(GATEWAY, "x.apps.spoke1.ocplab.test"), SPARE in virsh("net-dumpxml", "ocplab-lab")) == ([], False)
        step("cluster_snapshot", name="lab", snapshot="empty", snapshot_state="absent")
        apply(spares=[{**SPOKE, "count": 1, "firmware": "bios", "cluster": "spoke2"}])
        assert dig(GATEWAY, "x.apps.spoke2.ocplab.test") == [SPARE]
        serve_live_iso()
        drive().insert_media(f"{WEB}/agent.iso")
        assert MEDIA.exists()
        step("cluster_teardown", name="lab")
        assert footprint() == self.before
