"""What a user needs to know to use a cluster. It has the paths of secrets, and never a secret."""

from __future__ import annotations

import contextlib
import shlex
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._basics import users
from .._basics.values import format_size
from .._host import hardware, resolver
from .._inputs import public_names
from .._model.plan import Plan
from .._openshift import objects, routes
from .._openshift.oc import ApiFailure
from .._resources.credentials import node_facts, spare_facts
from .._store import access
from .._store.record import Record
from .addons import image_registry
from .addons import users as htpasswd_users


def proxy_port(plan: Plan) -> int:
    """Return a port for the SOCKS proxy into a copy. Copies on one host get different ports."""
    *_, third, fourth = plan.network.host_subnet.network_address.packed
    return 20000 + third * 32 + fourth // 8


def facts(record: Record) -> dict[str, Any]:
    plan, history = record.plan, record.history
    oc, ssh = plan.auth / "oc", ["ssh", "-F", str(plan.auth / "ssh_config"), "master-0"]
    # A cluster that is stored in format 1 has neither file until a job changes it.
    if not oc.exists():
        oc, ssh = plan.oc, ["ssh", "-i", str(plan.auth / "ssh-key"), f"core@master-0.{plan.domain}"]
    exposed_at = exposed_at6 = None
    if plan.settings.expose:
        exposed_at = hardware.outward_address(4)
    if plan.settings.expose and plan.settings.dual_stack:
        exposed_at6 = hardware.outward_address(6)
    return {
        "name": plan.name,
        "owner": plan.owner.name,
        "state_dir": plan.state_dir,
        "distribution": plan.release.distribution,
        "version": history.running_version or plan.current.version,
        "digest": history.running_digest or plan.current.digest,
        "domain": plan.domain,
        "api_url": f"https://api.{plan.domain}:6443",
        "console_url": f"https://{routes.CONSOLE}.apps.{plan.domain}",
        "kubeconfig": str(plan.auth / "kubeconfig"),
        "ca_file": str(plan.auth / "ca.crt"),
        "password_file": str(plan.auth / "kubeadmin-password"),
        "oc": str(oc),
        "ssh_config": str(plan.auth / "ssh_config"),
        "ssh": shlex.join(ssh),
        "is_copy": plan.is_copy,
        "proxy_port": proxy_port(plan) if plan.is_copy else None,
        "expires": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(plan.expires_at)) if plan.expires_at else None,
        "network": plan.settings.network,
        "hosts_file": str(plan.auth / "hosts") if plan.is_on_lan else None,
        "exposed": plan.settings.expose,
        "exposed_at": exposed_at,
        "exposed_at6": exposed_at6,
        "nodes": [node_facts(plan, node) for node in plan.members],
        "spares": [spare_facts(plan, spare) for spare in plan.spares],
    }


def login_facts(plan: Plan) -> dict[str, Any]:
    """Ask the cluster for its first user and for the route of its image registry, in one call."""
    found: dict[str, Any] = {"login_user": "kubeadmin", "registry": None}
    # The cluster is healthy, so an API that is away just now is no reason to fail.
    with contextlib.suppress(ApiFailure):
        for item in objects.find(access.oc(plan), [htpasswd_users.SECRET, image_registry.ROUTE]):
            if item["kind"] == "Route":
                found["registry"] = item["spec"]["host"]
            elif names := htpasswd_users.user_names(item):
                found["login_user"] = names[0]
    return found


def _login_lines(cluster: Mapping[str, Any]) -> list[str]:
    oc, user, ca_file = (shlex.quote(cluster[key]) for key in ("oc", "login_user", "ca_file"))
    text = []
    proxy = ""
    if port := cluster["proxy_port"]:
        proxy = f"HTTPS_PROXY=socks5://localhost:{port} "
        text = [
            "  This is a copy. To give `oc login` and a browser the copy's own names, keep this SOCKS proxy running:",
            f"    ssh -F {shlex.quote(cluster['ssh_config'])} -N -D {port} master-0",
        ]
    text.append(
        f"  Log in:    {proxy}{oc} login {cluster['api_url']} --username={user} --certificate-authority={ca_file}"
    )
    if registry := cluster["registry"]:
        trust_ca = f"--cert-dir={shlex.quote(str(Path(cluster['ca_file']).parent))}"
        login = f"{proxy}podman login {trust_ca} --username={user} --password-stdin {registry}"
        text += [
            "  Then push an image to one of your projects (`oc new-project PROJECT` makes one):",
            f"    {oc} whoami --show-token | {login}",
            f"    {proxy}podman push {trust_ca} IMAGE {registry}/PROJECT/NAME",
        ]
    return text


def _lan_lines(cluster: Mapping[str, Any]) -> list[str]:
    """Say what other machines need, to find the cluster."""
    if not cluster["hosts_file"]:
        return []
    records = {"A": cluster["exposed_at"], "AAAA": cluster["exposed_at6"]}
    if cluster["exposed"] and not any(records.values()):
        return ["  This host has no address that other machines could reach."]
    if not cluster["is_copy"] and cluster["domain"].endswith(tuple(f".{name}" for name in public_names.SERVICES)):
        return [f"  Other machines need no DNS work. If their resolver refuses, use {cluster['hosts_file']}."]
    text = [f"  Lines for another machine's hosts file: {cluster['hosts_file']}"]
    if cluster["exposed"]:
        text.append("  Or other machines need these DNS records:")
        for label in ("api", "*.apps"):
            text += [
                f"    {label}.{cluster['domain']}. {kind} {address}" for kind, address in records.items() if address
            ]
    return text


def lines(cluster: Mapping[str, Any]) -> list[str]:
    """Return a cluster's facts as text for people."""
    text = [
        f"Cluster {cluster['name']} is healthy: {cluster['distribution'].upper()} {cluster['version']}",
        f"  Console:   {cluster['console_url']}",
        f"  Password:  {cluster['password_file']} (user kubeadmin)",
        f"  oc:        {cluster['oc']}",
        f"  export KUBECONFIG={shlex.quote(cluster['kubeconfig'])}",
        f"  {cluster['ssh']}",
        *_login_lines(cluster),
    ]
    for node in cluster["nodes"]:
        for disk in node["disks"]:
            text.append(f"  Disk of {node['name']}: {disk['path']} ({format_size(disk['size_bytes'])})")
    for spare in cluster["spares"]:
        text.append(f"  Spare {spare['name']}: {spare['address']}, MAC {spare['mac']}, BMC {spare['bmc_url']}")
    if cluster["spares"]:
        auth = Path(cluster["ca_file"]).parent
        text.append(f"  BMC login: admin, with the password in {auth / 'bmc-password'}")
        text.append(f"  For Metal3: {auth / 'baremetalhosts.yaml'}")
    if cluster["owner"] != users.logged_in().name:
        text.append(f"  These files are for its owner, {cluster['owner']}.")
    if cluster["expires"]:
        text.append(f"  After {cluster['expires']}, the playbook reap destroys this cluster.")
    if not cluster["is_copy"] and resolver.could_switch_to_dnsmasq():
        text.append("  Your own routes do not resolve on this host. create -e ocplab_host_dnsmasq=true cures that.")
    return [*text, *_lan_lines(cluster)]
