"""The files of a cluster that go to the controller."""

from __future__ import annotations

import platform

from .._basics import files
from .._cluster import summary
from .._host import hardware
from .._model.plan import Plan
from .._openshift import routes
from .._resources import credentials
from .._store import state_files


def _instructions(plan: Plan) -> str:
    port, api = summary.proxy_port(plan), f"https://api.{plan.domain}:6443"
    login = f"oc login {api} --username=kubeadmin --certificate-authority=ca.crt"
    text = f"""Cluster {plan.name}

Console:  https://{routes.CONSOLE}.apps.{plan.domain}
User:     kubeadmin, with the password in the file kubeadmin-password

Run each command in this folder. First run: chmod 600 ssh-key

"""
    if plan.is_on_lan:
        return f"""{text}Add the lines of the file `hosts` to your own hosts file. Then:

    {login}
    ssh -F ssh_config master-0

The file `kubeconfig` works without those lines.
"""
    return f"""{text}Keep this SOCKS proxy running. USER is your login on the lab host.
On the lab host itself, leave out -J and its value.

    ssh -F ssh_config -J USER@{hardware.outward_address(4) or platform.node()} -N -D {port} master-0

Then, in another terminal:

    export HTTPS_PROXY=socks5://localhost:{port}
    {login}

The file `kubeconfig` works with that proxy too. Give your browser the SOCKS v5 proxy localhost:{port}, and let the
proxy resolve names.
"""


def files_of(plan: Plan) -> dict[str, str]:
    """Return each file's content, by what follows `HOST-` in its path. The kubeconfig has had no `oc login`."""
    found = {"kubeconfig": credentials.owners_kubeconfig(plan), "ca.crt": files.read(plan.auth / "ca.crt")}
    if plan.is_on_lan:
        found["hosts"] = files.read(plan.auth / "hosts")
    if not plan.is_copy:
        return {f"{plan.name}.{name}": text for name, text in found.items()}
    found["kubeadmin-password"] = files.read(plan.assets / "auth/kubeadmin-password")
    found["ssh-key"] = files.read(plan.folder / state_files.SSH_KEY)
    # The way to the lab host is in the user's own config, which -F would otherwise hide.
    found["ssh_config"] = credentials.ssh_config(plan, "ssh-key") + "Match all\n  Include ~/.ssh/config\n"
    found["README.txt"] = _instructions(plan)
    return {f"{plan.name}/{name}": text for name, text in found.items()}
