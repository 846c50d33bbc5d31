"""The guides' commands, as they stand in the pages. The lab's settings come from an inventory."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import office
from support.pages import blocks, section
from support.playbooks import footprint, play
from support.releases import SECRET_FILE
from support.tools import install_haproxy


@pytest.fixture
def shell(tmp_path):
    """Return a function that types commands into a shell, in a user's home directory."""
    host = yaml.safe_load(Path(os.environ["OCPLAB_LAB_VARS"]).read_text())
    host.update(ocplab_settle_time="0s", ansible_connection="local", ansible_python_interpreter=sys.executable)
    (tmp_path / "hosts.json").write_text(json.dumps({"all": {"hosts": {"localhost": host}}}))
    shutil.copy(SECRET_FILE, tmp_path / "pull-secret.json")
    environment = {**os.environ, "HOME": str(tmp_path), "ANSIBLE_INVENTORY": str(tmp_path / "hosts.json")}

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
    """Return a function that follows sections of a guide: it saves the files, types the commands, and compares."""

    def sections(page, *headings):
        for heading in headings:
            text = section(page, heading)
            for content in blocks(text, "yaml"):
                (tmp_path / re.match(r"# (\S+)", content)[1]).write_text(content)
            output = shell("".join(blocks(text, "sh")))
            for line in "".join(blocks(text, "text")).splitlines():
                assert line in output, output
        return output

    return sections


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
