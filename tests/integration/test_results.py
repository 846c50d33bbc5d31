"""What programs read: the JSON callback's output, and ocplab_result_file."""

import json
import os
import subprocess
import sys

import pytest
from practice.places import CACHE
from support.playbooks import play


def with_json_callback(playbook, *options):
    collections = f"{os.environ['ANSIBLE_COLLECTIONS_PATH']}:{CACHE}/posix"
    environment = {
        **os.environ,
        "ANSIBLE_STDOUT_CALLBACK": "ansible.posix.json",
        "ANSIBLE_COLLECTIONS_PATH": collections,
    }
    command = ["ansible-playbook", f"ocplab.libvirt.{playbook}", *options]
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    return json.loads(done.stdout)["plays"][0]["tasks"], done.stderr


def test_stdout_is_json_and_people_get_their_lines_on_stderr(tmp_path):
    tasks, lines = with_json_callback("status")
    assert (tasks[0]["hosts"]["localhost"]["clusters"], "No clusters." in lines) == ([], True)

    given = ["-e", f"@{os.environ['OCPLAB_LAB_VARS']}", "-e", f"ocplab_masters=2 ocplab_result_file={tmp_path}/result"]
    tasks, lines = with_json_callback("create", *given)
    failure = json.loads((tmp_path / "result").read_text())["failures"]["localhost"]
    assert [each["found"] for each in failure["problems"]] == ["ocplab_masters must be 1 or 3, not '2'"]
    assert (tasks[0]["hosts"]["localhost"]["problems"], "must be 1 or 3" in lines) == (failure["problems"], True)


@pytest.mark.parametrize(
    ("playbook", "options", "words"),
    [
        ("status", ["-e", "ocplab_stat_dir=/x"], "there is no such variable"),
        ("stop", ["-e", "ocplab_hosts=nobody"], "it matches no host"),
        ("stop", ["-i", "gone,", "-e", "ocplab_hosts=all ansible_ssh_common_args=-oProxyCommand=false"], "connect"),
    ],
)
def test_an_earlier_result_never_outlives_a_failure(tmp_path, playbook, options, words):
    (tmp_path / "result").write_text("from an earlier run")
    play(playbook, *options, result_file=tmp_path / "result", fails=True)
    (failure,) = json.loads((tmp_path / "result").read_text())["failures"].values()
    assert words in failure["msg"]


def test_doctors_findings_are_in_the_file_for_each_host(tmp_path):
    (tmp_path / "log").write_text("level=error msg=write /var/tmp/x: no space left on device\n")
    play(
        "doctor",
        "-i",
        "a,b",
        "-c",
        "local",
        "-e",
        f"ansible_python_interpreter={sys.executable}",
        hosts="all",
        logs=tmp_path / "log",
        result_file=tmp_path / "result",
    )
    result = json.loads((tmp_path / "result").read_text())
    assert (sorted(result["findings"]), result["failures"]) == (["a", "b"], {})
    assert "no space left" in json.dumps(result["findings"]["a"])
