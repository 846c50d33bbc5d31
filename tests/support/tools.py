"""Other programs, as witnesses."""

import json
import subprocess
import sys
import tempfile
import time

from practice.places import CACHE, RUN


def sh(*command, stdin="", check=True, **options):
    done = subprocess.run(list(map(str, command)), input=stdin, text=True, capture_output=True, **options)
    assert not (check and done.returncode), f"{command}: {done.stdout}{done.stderr}"
    return done.stdout.strip()


def virsh(*arguments, **options):
    return sh("virsh", "-q", "-c", "qemu:///system", *arguments, **options)


def domains(*which):
    return sorted(virsh("list", "--name", *(which or ["--all"])).split())


def networks():
    return sorted(virsh("net-list", "--all", "--name").split())


def dig(server, name, kind="A"):
    """Return the answers of this kind, sorted."""
    question = ["-x", name] if kind == "PTR" else [name, kind]
    lines = sh("dig", f"@{server}", "+noall", "+answer", "+time=1", *question).splitlines()
    return sorted(fields[4] for fields in (line.split(None, 4) for line in lines) if fields[3:4] == [kind])


def until(condition, seconds=180):
    """Ask less and less often: asking with oc takes the CPU that the guests need."""
    deadline, pause = time.monotonic() + seconds, 0.05
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not come about"
        time.sleep(pause := min(pause * 1.5, 2))
    return result


def install_haproxy():
    """The lab has no route to a package mirror, so do what the package would."""
    sh("useradd", "--system", "haproxy", check=False)
    sh("ln", "-sf", CACHE / "debs/root/usr/sbin/haproxy", RUN / "bin")


def start_module(module_name, *, check=False, diff=False, python=sys.executable, **arguments):
    """Run a module's real entry point, without the cost of a playbook around it."""
    with tempfile.TemporaryFile("w+") as file:
        json.dump(
            {"ANSIBLE_MODULE_ARGS": {**arguments, "_ansible_check_mode": check, "_ansible_diff": diff}},
            file,
            default=str,
        )
        file.seek(0)
        command = [python, "-m", f"ansible_collections.ocplab.libvirt.plugins.modules.{module_name}"]
        return subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def outcome(process, *, fails=False):
    output, errors = process.communicate()
    assert "Traceback" not in errors, errors
    result = json.loads(output)
    assert fails is None or bool(result.get("failed")) == fails, result
    return result


def module(module_name, *, fails=False, **arguments):
    return outcome(start_module(module_name, **arguments), fails=fails)
