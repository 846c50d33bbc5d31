"""The guides' commands, as they stand in the pages, on an installed package. The lab's settings are in an inventory."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from practice.places import ADDRESS, CACHE, CHECKOUT, REGISTRY, REQUEST_LOG, WORLD
from support import office
from support.pages import blocks, section
from support.playbooks import footprint, play
from support.releases import CA, SECRET_FILE
from support.tools import domains, install_haproxy, module, sh, until, virsh


def install(source, folder):
    sh("ansible-galaxy", "collection", "install", "--offline", "--force", "-p", folder, source)
    return folder


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Return where the collection is installed, from a package that is built of the checkout."""
    folder = tmp_path_factory.mktemp("package")
    sh("ansible-galaxy", "collection", "build", "--output-path", folder, CHECKOUT)
    return install(next(folder.glob("*.tar.gz")), folder / "collections")


@pytest.fixture
def shell(tmp_path, installed):
    """Return a function that types commands into a shell, in a user's home directory."""
    host = yaml.safe_load(Path(os.environ["OCPLAB_LAB_VARS"]).read_text())
    host.update(ocplab_settle_time="0s", ansible_connection="local", ansible_python_interpreter=sys.executable)
    (tmp_path / "hosts.json").write_text(json.dumps({"all": {"hosts": {"localhost": host}}}))
    shutil.copy(SECRET_FILE, tmp_path / "pull-secret.json")
    environment = {**os.environ, "HOME": str(tmp_path), "ANSIBLE_INVENTORY": str(tmp_path / "hosts.json")}
    environment.update(ANSIBLE_COLLECTIONS_PATH=str(installed), ANSIBLE_COLLECTIONS_SCAN_SYS_PATH="false")

    def run(commands):
        # Without a terminal, -K reads its password from the input.
        done = subprocess.run(
            ["setsid", "--wait", "bash", "-ec", f"yes '' | {{\n{commands}}}"],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=environment,
            check=False,
        )
        assert not done.returncode, f"{commands}{done.stdout}{done.stderr}"
        return done.stdout

    before = footprint()
    yield run
    assert footprint() == before


@pytest.fixture
def follow(shell, tmp_path):
    """Return a function that follows sections of a guide: it saves the files, types the commands, and compares.

    `own` has what a user would replace with their own values, such as sizes and addresses.
    """

    def sections(page, *headings, own=None):
        for heading in headings:
            text = section(page, heading)
            for example, value in (own or {}).items():
                text = text.replace(example, value)
            for content in blocks(text, "yaml"):
                (tmp_path / re.match(r"# (\S+)", content)[1]).write_text(content)
            output = shell("".join(blocks(text, "sh")))
            for line in "".join(blocks(text, "text")).splitlines():
                assert line in output, output
        return output

    return sections


@pytest.mark.slow
def test_a_git_url_installs_the_same_files_as_the_package(installed, tmp_path):
    git = ["git", f"--git-dir={tmp_path}/copy.git", f"--work-tree={CHECKOUT}"]
    sh("git", "init", "--bare", tmp_path / "copy.git")
    sh(*git, "add", "--all", CHECKOUT)
    sh(*git, "-c", "user.name=test", "-c", "user.email=test@ocplab.test", "commit", "--message=The working tree")
    from_git = install(f"git+file://{tmp_path}/copy.git", tmp_path / "collections")
    # These two files list the others, in the order in which a directory was read.
    lists = ["--exclude=FILES.json", "--exclude=MANIFEST.json"]
    sh("diff", "--recursive", *lists, *(each / "ansible_collections/ocplab" for each in (installed, from_git)))


@pytest.mark.slow
def test_a_first_cluster_and_its_later_life(follow, switch):
    switch("day-two-operators")
    install_haproxy()
    assert "master-0" in follow("first-cluster.md", "Check the host", "Create the cluster", "Use the cluster")
    follow("operator-development.md", "Create the cluster", "Log in", "Install the operators that yours depends on")
    follow("operator-development.md", "Return to a clean cluster")
    assert "load average" in follow("machines.md", "The nodes as an inventory")
    follow("repair.md", "Repair a cluster")
    assert "clean" in follow("day-two.md", "See what is on the host")
    follow("day-two.md", "Stop and start", "Add or remove workers", "Take a snapshot, and go back to it")
    follow("day-two.md", "Give the nodes more memory", own={"24G": "300M"})
    assert "307200 KiB" in virsh("dominfo", "lab-master-0")
    follow("sharing.md", "Expose the cluster")
    follow("day-two.md", "Reclaim disk")
    follow("archives.md", "Save the cluster")
    follow("first-cluster.md", "Remove the cluster")
    follow("archives.md", "Restore the cluster")
    follow("first-cluster.md", "Remove the cluster")


@pytest.mark.slow
def test_a_customers_setup(follow):
    follow("customer-setup.md", "Describe the cluster, and create it")


@pytest.mark.slow
def test_rehearsing_an_upgrade(follow):
    follow("upgrade.md", "Install the old release", "See the plan", "Upgrade", "Go back")
    play("destroy", name="lab")


@pytest.mark.slow
def test_a_cluster_in_git(follow, switch):
    switch("day-two-operators")
    follow("in-git.md", "One file for one cluster", "Ask whether the cluster has drifted")
    follow("in-git.md", "Write the file for a cluster that exists")
    assert "~ ConfigMap/colours" in follow("in-git.md", "Read the result in a program")
    play("destroy", name="lab")


@pytest.mark.slow
def test_a_cluster_on_the_lan(follow):
    with office.lan():
        follow("sharing.md", "Give the nodes addresses on the LAN")
        assert office.reaches("10.20.1.11", 6443)
        play("destroy", name="lab")


@pytest.mark.slow
def test_a_workshop_and_a_ci_run(follow):
    follow("workshop.md", "Prepare the original", "Make the copies", "Give one student more time", "Clean up")
    follow("ci.md", "Once: save the cluster", "In each run")
    play("destroy", name="lab")


@pytest.mark.slow
def test_a_dual_stack_cluster_with_a_pool_and_a_fault(follow, shell):
    follow("dual-stack.md", "Dual stack")
    without_san = {"    nics: [{network: san}]": "", "24G": "256M", "count: 3": "count: 2"}
    assert "Disk of storage-1" in follow("machines.md", "Add disks and a pool", own=without_san)
    follow("machines.md", "Replace a worker")
    Path("/tmp/.openshift_install.log").write_text(
        'level=info msg="Error: initializing source docker://quay.io/x/y@sha256:1: reading manifest: unauthorized"\n'
    )
    output = shell("".join(blocks(section("diagnosis.md", "Find a fault"), "sh")))
    assert output.index("Nothing is wrong") < output.index("1. registry-auth: The pull secret does not give access")
    play("destroy", name="lab")


@pytest.mark.slow
def test_a_proxy_and_a_closed_lab(follow, tmp_path):
    for name in ("proxy-ca.pem", "registry-ca.pem"):
        (tmp_path / name).write_text(CA)
    REQUEST_LOG.write_text("")
    proxy = {"USER:PASSWORD@proxy.example.com": f"me:proxy-password@{ADDRESS}"}
    follow("disconnected.md", "Install through a proxy", own=proxy)
    assert f"PROXY {REGISTRY}" in REQUEST_LOG.read_text()
    play("destroy", name="lab")

    shutil.copy(SECRET_FILE, tmp_path / "registry-secret.json")
    shutil.copytree(WORLD / "web/pub/openshift-v4/x86_64/clients/ocp/4.20.2", "/srv/ocp/4.20.2")
    shutil.copytree(WORLD / "web/images", "/srv/ocp/images")
    module("image_cache", max_age="0")
    REQUEST_LOG.write_text("")
    follow("disconnected.md", "Install with no route out", own={"registry.lab.example:5000": REGISTRY})
    assert not re.search(r"\.(tar\.gz|iso|qcow2)", REQUEST_LOG.read_text())
    play("destroy", name="lab")


@pytest.mark.slow
def test_a_hub_lab(follow, tmp_path):
    (tmp_path / "iso").mkdir()
    shutil.copy(CACHE / "guest.iso", tmp_path / "iso/agent.iso")
    follow("spares.md", "Add spares", own={"16G": "400M", "vcpus: 8": "vcpus: 1"})
    # The lab's user is root already.
    follow("spares.md", "Boot your own ISO", own={"sudo ": ""})
    until(lambda: "spoke-0" in virsh("net-dhcp-leases", "ocplab-lab"))
    follow("spares.md", "Remove the spares")
    assert domains() == ["lab-master-0"]
    play("destroy", name="lab")
