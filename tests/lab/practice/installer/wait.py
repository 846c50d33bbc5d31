"""`wait-for bootstrap-complete` and `wait-for install-complete`."""

import calendar
import os
import time
import urllib.request

import yaml

from ..api import CONFIG, ERRORS, Api, ApiError, b64, condition
from ..places import switch


def minutes(count):
    """The installer's fixed limits pass quickly here: a minute of them takes 4 seconds, or what the switch says."""
    return count * float(switch("installer-minute", 4))


def _connect(folder, log):
    if not (folder / "auth/kubeconfig").exists():
        log.fail(1, f"loading kubeconfig: stat {folder}/auth/kubeconfig: no such file or directory")
    api = Api.from_kubeconfig(folder / "auth/kubeconfig")
    host = api.server.split("/")[2].split(":")[0]
    proxied = (os.environ.get("HTTPS_PROXY") or os.environ.get("https_proxy")) and not urllib.request.proxy_bypass(host)
    if proxied:
        log.fail(5, f'Bootstrap failed to complete: Get "{api.server}/version": proxyconnect tcp: Forbidden')
    return api


def _poll(log, limit, waiting_for, still, problem):
    """Return None once problem() finds none, or the last problem when the limit has passed."""
    until = time.strftime("%-I:%M%p %Z", time.localtime(time.time() + minutes(limit)))
    log("info", f"Waiting up to {limit}m0s (until {until}) {waiting_for}...")
    deadline, last = time.monotonic() + minutes(limit), None
    while True:
        try:
            found = problem()
        except ERRORS as error:
            found = str(error)
        if not found or time.monotonic() > deadline:
            return found
        if found != last:
            log("debug", f"{still}: {found}")
        last = found
        time.sleep(0.5)


def _log_operators(api, log):
    try:
        for item in api.items(f"{CONFIG}/clusteroperators"):
            available = condition(item, "Available")
            if available.get("status") == "False":
                log(
                    "error",
                    f"Cluster operator {item['metadata']['name']} Available is False with NotReady: {available['message']}",
                )
    except ERRORS as error:
        log(
            "error",
            f"Attempted to gather ClusterOperator status after wait failure: listing ClusterOperator objects: {error}",
        )


def bootstrap_complete(folder, log, _build):
    api = _connect(folder, log)

    def api_problem():
        try:
            log("info", f"API {api.call('GET', '/version')['gitVersion']} up")
        except ERRORS as error:
            raise ApiError(
                f'Get "{api.server}/version": dial tcp: connect: {str(error).split("] ")[-1].lower()}'
            ) from error

    def bootstrap_problem():
        marker = api.get("/api/v1/namespaces/kube-system/configmaps/bootstrap")
        return None if marker and marker["data"]["status"] == "complete" else "timed out waiting for the condition"

    stages = [
        (20, f"for the Kubernetes API at {api.server}", api_problem, "Failed waiting for Kubernetes API."),
        (45, "for bootstrapping to complete", bootstrap_problem, "Failed to wait for bootstrapping to complete."),
    ]
    for limit, waiting_for, problem, verdict in stages:
        if found := _poll(log, limit, waiting_for, f"Still waiting {waiting_for.split(' at ')[0]}", problem):
            _log_operators(api, log)
            log("error", f"Bootstrap failed to complete: {found}")
            log.fail(5, verdict)
    log("info", "It is now safe to remove the bootstrap resources")


def install_complete(folder, log, _build):
    api = _connect(folder, log)

    def version_problem():
        version = api.get(f"{CONFIG}/clusterversions/version") or {}
        states = [condition(version, kind).get("status") for kind in ("Available", "Failing", "Progressing")]
        return states != ["True", "False", "False"] and condition(version, "Progressing").get("message", "Working")

    def unstable():
        def stable(progressing):
            since = progressing and calendar.timegm(
                time.strptime(progressing["lastTransitionTime"], "%Y-%m-%dT%H:%M:%SZ")
            )
            return progressing.get("status") == "False" and time.time() - since > minutes(0.5)

        items = api.items(f"{CONFIG}/clusteroperators")
        return ", ".join(each["metadata"]["name"] for each in items if not stable(condition(each, "Progressing")))

    still = "Still waiting for the cluster to initialize"
    if found := _poll(log, 40, f"for the cluster at {api.server} to initialize", still, version_problem):
        _log_operators(api, log)
        log.fail(6, f"failed to initialize the cluster: {found}")
    path = folder / "auth/kubeconfig"
    ingress = api.get("/api/v1/namespaces/openshift-config-managed/configmaps/default-ingress-cert")
    config = yaml.safe_load(path.read_text())
    config["clusters"][0]["cluster"]["certificate-authority-data"] = b64(ingress["data"]["ca-bundle.crt"] + api.ca)
    path.write_text(yaml.safe_dump(config))
    if found := _poll(
        log, 30, "to ensure each cluster operator has finished progressing", "Still progressing", unstable
    ):
        log.fail(7, f"These cluster operators were not stable: [{found}]")
    route = api.get("/apis/route.openshift.io/v1/namespaces/openshift-console/routes/console")
    log("info", "Install complete!")
    log("info", f"To access the cluster as the system:admin user when using 'oc', run\n    export KUBECONFIG={path}")
    log("info", f"Access the OpenShift web-console here: https://{route['spec']['host']}")
    log(
        "info",
        f'Login to the console with user: "kubeadmin", and password: "{(folder / "auth/kubeadmin-password").read_text()}"',
    )
