"""OLM, its default catalogs and the package server, which is an aggregated API."""

import json
import time

from . import crds, pki
from .api import CONFIG, now
from .listener import listen
from .objects import enabled_catalogs
from .places import is_on

GROUP = "operators.coreos.com"
MARKETPLACE = "openshift-marketplace"
# The seconds that each of OLM's passing states lasts, and that the package server takes for each package.
PASSING, LISTING = 3, 2
# By catalog and package: the channels with the default first, the install mode, and what is special about it.
PACKAGES = {
    "redhat-operators": {
        "kubevirt-hyperconverged": {"channels": ["stable", "candidate"], "mode": "OwnNamespace", "namespace": "openshift-cnv", "kind": ("hco.kubevirt.io", "v1beta1", "HyperConverged", "hyperconvergeds", "Namespaced")},
        "cert-manager": {"channels": ["stable-v1", "stable-v1.18"], "mode": "AllNamespaces", "is_large": True},
    },
    "certified-operators": {
        "unresolvable": {"channels": ["stable"], "mode": "AllNamespaces", "fails": "resolution"},
    },
    "community-operators": {
        "cert-manager": {"channels": ["alpha", "stable"], "mode": "AllNamespaces"},
        "community-cert-manager": {"channels": ["alpha"], "mode": "AllNamespaces"},
        "community-kubevirt-hyperconverged": {"channels": ["stable"], "mode": "OwnNamespace", "namespace": "kubevirt-hyperconverged"},
        "bad-bundle": {"channels": ["alpha"], "mode": "OwnNamespace", "fails": "bundle"},
        "crashing": {"channels": ["alpha"], "mode": "AllNamespaces", "fails": "install"},
        "widgets": {"channels": ["stable"], "mode": "AllNamespaces", "versions": ["1.9.0", "1.10.0", "1.11.0"], "kind": ("widgets.test", "v1", "Widget", "widgets", "Namespaced")},
    },
    "okderators": {"first-listed": {"channels": ["alpha"], "mode": "OwnNamespace"}, "lvms-operator": {"channels": ["alpha"], "mode": "OwnNamespace"}},
}  # fmt: skip


def path(plural, namespace=None, name=""):
    version = "v1" if plural == "operatorgroups" else "v1alpha1"
    return f"/apis/{GROUP}/{version}/{f'namespaces/{namespace}/' if namespace else ''}{plural}/{name}".rstrip("/")


def _entries(name, package, channel):
    """Return a channel's versions, oldest first. Each replaces the one before it."""
    versions = [{"name": f"{name}.v{version}", "version": version} for version in package.get("versions", [])]
    return versions or [{"name": f"{name}.{channel}", "version": "1.0.0"}]


def _manifest(catalog, name, package):
    modes = [{"type": mode, "supported": mode == package["mode"]} for mode in ("OwnNamespace", "AllNamespaces")]
    description = {"installModes": modes}
    if "namespace" in package:
        description["annotations"] = {"operatorframework.io/suggested-namespace": package["namespace"]}
    channels = []
    for each in package["channels"]:
        entries = _entries(name, package, each)[::-1]
        channels.append(
            {"name": each, "currentCSV": entries[0]["name"], "currentCSVDesc": description, "entries": entries}
        )
    source = {"catalogSource": catalog, "catalogSourceNamespace": MARKETPLACE}
    return {
        "apiVersion": f"packages.{GROUP}/v1",
        "kind": "PackageManifest",
        "metadata": {"name": name, "namespace": MARKETPLACE, "labels": {"catalog": catalog}},
        "status": {**source, "packageName": name, "defaultChannel": package["channels"][0], "channels": channels[::-1]},
    }


class Olm:
    def __init__(self, api):
        # Since when each catalog serves, and since when each subscription or phase has been there.
        self.api, self.serving, self.first_seen, self.is_registered = api, {}, {}, False
        api.create("/api/v1/namespaces", MARKETPLACE)
        self.port = listen(self.serve_packages, pair=pki.issue("packageserver"), address="127.0.0.1").server_port
        external = {"type": "ExternalName", "externalName": "localhost"}
        api.create(f"/api/v1/namespaces/{MARKETPLACE}/services", "packageserver", spec=external)

    def _register(self, is_up):
        """While the API server rolls out, discovery lacks the package server's kinds."""
        if is_up == self.is_registered:
            return
        services, name = "/apis/apiregistration.k8s.io/v1/apiservices", f"v1.packages.{GROUP}"
        self.api.call("DELETE", f"{services}/{name}", allow=[404])
        if is_up:
            service = {"name": "packageserver", "namespace": MARKETPLACE, "port": self.port}
            spec = {"group": f"packages.{GROUP}", "version": "v1", "service": service, "insecureSkipTLSVerify": True}
            self.api.create(services, name, spec={**spec, "groupPriorityMinimum": 2000, "versionPriority": 15})
        self.is_registered = is_up

    def _is_passing(self, *state):
        return time.monotonic() - self.first_seen.setdefault(state, time.monotonic()) < PASSING

    def _listed(self, catalog):
        """The package server takes up a catalog's packages one by one."""
        return list(PACKAGES[catalog].items())[: 1 + int((time.monotonic() - self.serving[catalog]) / LISTING)]

    def serve_packages(self, request):
        asked = request.path.partition("?")[0]
        if asked == f"/apis/packages.{GROUP}/v1":
            resource = {
                "name": "packagemanifests",
                "namespaced": True,
                "kind": "PackageManifest",
                "verbs": ["get", "list"],
            }
            reply = {
                "kind": "APIResourceList",
                "apiVersion": "v1",
                "groupVersion": f"packages.{GROUP}/v1",
                "resources": [resource],
            }
        elif asked.endswith("/packagemanifests"):
            items = [_manifest(catalog, *entry) for catalog in sorted(self.serving) for entry in self._listed(catalog)]
            reply = {
                "kind": "PackageManifestList",
                "apiVersion": f"packages.{GROUP}/v1",
                "metadata": {},
                "items": items,
            }
        else:
            return request.reply(404)
        return request.reply(200, json.dumps(reply), Content_Type="application/json")

    def _create(self, kind, namespace, name, spec):
        plural = f"{kind.lower()}s"
        self.api.create(path(plural, namespace), name, apiVersion=f"{GROUP}/v1alpha1", kind=kind, spec=spec)
        return self.api.get(path(plural, namespace, name))

    def _run_catalogs(self):
        """Red Hat's is the largest, and starts last."""
        added = [item["metadata"]["name"] for item in self.api.items(path("catalogsources", MARKETPLACE))]
        for name in {*enabled_catalogs(self.api.get(f"{CONFIG}/operatorhubs/cluster")["spec"]), *added}:
            if name not in self.serving:
                self._create("CatalogSource", MARKETPLACE, name, {"sourceType": "grpc"})
                is_ready = name != "redhat-operators" or not is_on("slow-catalog")
                state = {"lastObservedState": "READY" if is_ready else "CONNECTING"}
                self.api.set_status(path("catalogsources", MARKETPLACE, name), {"connectionState": state})
                if is_ready:
                    self.serving[name] = time.monotonic()

    def _resolution_problem(self, spec):
        package = PACKAGES[spec["source"]].get(spec["name"]) if spec["source"] in self.serving else None
        if not package or spec.get("channel", package["channels"][0]) not in package["channels"]:
            return f"constraints not satisfiable: no operators found in package {spec['name']}"
        if package.get("is_large") and self._is_passing(spec["name"], "resolution"):
            return f"constraints not satisfiable: @existing/{spec['name']} is not referenced by a subscription"
        if package.get("fails") == "resolution":
            return f"constraints not satisfiable: bundle {spec['name']} requires an operator providing an API"
        return None

    def _next_phase(self, namespace, package, phase):
        groups = self.api.items(path("operatorgroups", namespace))
        if len(groups) > 1:
            return "Failed", "TooManyOperatorGroups", "csv created in namespace with multiple operatorgroups"
        if not groups:
            return "Pending", "NoOperatorGroup", "csv in namespace with no operatorgroups"
        mode = "OwnNamespace" if groups[0].get("spec", {}).get("targetNamespaces") else "AllNamespaces"
        if mode != package["mode"]:
            return "Failed", "UnsupportedOperatorGroup", f"{mode} InstallModeType not supported"
        if phase in ("Installing", "Failed") and package.get("fails") == "install":
            return "Failed", "InstallCheckFailed", "install timeout"
        # After five minutes of Installing it fails, and then begins again by itself.
        if phase in ("Installing", "Failed") and package.get("is_large") and self._is_passing(namespace, "install"):
            return "Failed", "InstallCheckFailed", "install timeout"
        following = {None: "Pending", "Failed": "Pending", "Pending": "InstallReady", "InstallReady": "Installing"}.get(
            phase, "Succeeded"
        )
        if following == "Succeeded" and phase != following and "kind" in package:
            crds.create(self.api, [package["kind"]])
        return following, "", ""

    def _next_version(self, namespace, spec, status):
        """startingCSV counts only for the first install. Later versions follow one by one, each once the last one runs."""
        package = PACKAGES[spec["source"]][spec["name"]]
        names = [each["name"] for each in _entries(spec["name"], package, spec.get("channel", package["channels"][0]))]
        installed = status.get("installedCSV")
        if installed not in names:
            return spec.get("startingCSV") if spec.get("startingCSV") in names else names[-1]
        running = self.api.get(path("clusterserviceversions", namespace, installed)) or {}
        if running.get("status", {}).get("phase") != "Succeeded":
            return installed
        return names[min(names.index(installed) + 1, len(names) - 1)]

    def _install(self, subscription, *, is_manual):
        """Take one subscription a step further, and return its status."""
        namespace, spec, before = (
            subscription["metadata"]["namespace"],
            subscription["spec"],
            subscription.get("status", {}),
        )
        package = PACKAGES[spec["source"]][spec["name"]]
        if package.get("fails") == "bundle":
            return {
                "conditions": [{"type": "BundleUnpackFailed", "status": "True", "message": "bundle unpacking failed"}]
            }
        csv = self._next_version(namespace, spec, before)
        approval = {"approval": "Manual" if is_manual else "Automatic", "approved": not is_manual}
        plan = self._create(
            "InstallPlan", namespace, f"install-{csv}", {"clusterServiceVersionNames": [csv], **approval}
        )
        status = {"currentCSV": csv, "installPlanRef": {"name": f"install-{csv}", "namespace": namespace}}
        if not plan["spec"]["approved"]:
            return {**status, **{key: before[key] for key in before.keys() & {"installedCSV"}}}
        if before.get("installedCSV") not in (None, csv):
            self.api.call("DELETE", path("clusterserviceversions", namespace, before["installedCSV"]), allow=[404])
        described = {"displayName": csv, "install": {"strategy": "deployment"}}
        if kind := package.get("kind"):
            owned = {"name": f"{kind[3]}.{kind[0]}", "kind": kind[2], "version": kind[1]}
            described["customresourcedefinitions"] = {"owned": [owned]}
        # A plan is carried out once, so a version that has been deleted stays away.
        is_new = before.get("installedCSV") != csv
        item = (
            self._create("ClusterServiceVersion", namespace, csv, described)
            if is_new
            else self.api.get(path("clusterserviceversions", namespace, csv))
        )
        if not item:
            return before
        phase, reason, message = self._next_phase(namespace, package, item.get("status", {}).get("phase"))
        self.api.set_status(
            path("clusterserviceversions", namespace, csv), {"phase": phase, "reason": reason, "message": message}
        )
        return {**status, "installedCSV": csv}

    def step(self, registry_switched_on):
        self._register(not registry_switched_on or time.monotonic() - registry_switched_on > 2 * PASSING)
        self._run_catalogs()
        subscriptions = self.api.items(path("subscriptions"))
        for item in subscriptions:
            namespace = item["metadata"]["namespace"]
            # All subscriptions of a namespace are resolved, and approved, together.
            specs = [each["spec"] for each in subscriptions if each["metadata"]["namespace"] == namespace]
            if problem := next(filter(None, map(self._resolution_problem, specs)), None):
                failed = {
                    "type": "ResolutionFailed",
                    "status": "True",
                    "reason": "ConstraintsNotSatisfiable",
                    "message": problem,
                }
                status = {"conditions": [failed]}
            else:
                is_manual = any(spec.get("installPlanApproval") == "Manual" for spec in specs)
                status = self._install(item, is_manual=is_manual)
            if not status.items() <= item.get("status", {}).items():
                self.api.set_status(
                    path("subscriptions", namespace, item["metadata"]["name"]), {**status, "lastUpdated": now()}
                )
