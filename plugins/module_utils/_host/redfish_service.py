"""A Redfish BMC for one cluster's spare machines. The lab host runs this file alone, as a service.

It is not sushy-tools, because that cannot be fenced simply. Its allow-list does not cover virtual media, so one
cluster's login could put a CD into any VM on the host. It also fetches any URL of any size as root, keeps media after
an eject, and boots the CD again when a machine has installed itself. Here each request goes through `Machine`, which
knows only the machines in config.json.
"""

from __future__ import annotations

import base64
import contextlib
import hmac
import http.server
import ipaddress
import json
import pwd
import re
import shutil
import socket
import ssl
import subprocess
import threading
import urllib.parse
import xml.etree.ElementTree as ET
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or __name__ == "__main__":
    import libvirt
    import libvirt_qemu

Resource = dict[str, Any]
ROOT = "/redfish/v1"
MAX_MEDIA_BYTES = 8 * 2**30
_KEEP_FREE_BYTES = 2**30
_MAX_REQUEST_BYTES = 2**16
_IP_FREEBIND = 15
_STATE_NAMESPACE = "urn:ocplab:bmc"
_ADDRESS = re.compile(r"^[\d.]+$", re.MULTILINE)
_RESETS = ("On", "ForceOn", "ForceOff", "GracefulShutdown", "GracefulRestart", "ForceRestart")
_OVERRIDES = {
    "BootSourceOverrideTarget": ("None", "Cd", "Hdd"),
    "BootSourceOverrideEnabled": ("Disabled", "Once", "Continuous"),
}
_LOCKS: dict[str, threading.Lock] = defaultdict(threading.Lock)


class Refusal(Exception):
    """A request that is answered with an error."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def _link(path: str) -> Resource:
    return {"@odata.id": path}


def _collection(kind: str, paths: list[str]) -> Resource:
    members = {"Members@odata.count": len(paths), "Members": list(map(_link, paths))}
    return {"@odata.type": f"#{kind}Collection.{kind}Collection", "Name": f"{kind} collection", **members}


def _address_of(host: str, dns_server: str) -> str:
    """Resolve a name as the cluster's nodes do, since the host may not know the cluster's routes."""
    answers = _ADDRESS.findall(host)
    if not answers:
        asked = ["dig", "-r", f"@{dns_server}", "+short", "+time=2", "-q", host]
        answers = _ADDRESS.findall(subprocess.run(asked, capture_output=True, text=True, check=False).stdout)
    try:
        addresses = [ipaddress.IPv4Address(each) for each in answers or [socket.gethostbyname(host)]]
    except (OSError, ValueError):
        raise Refusal(400, f"{host} has no IPv4 address.") from None
    if any(address.is_loopback or address.is_link_local or address.is_unspecified for address in addresses):
        raise Refusal(400, f"{host} is local to the lab host. Serve the image on the address {dns_server}.")
    return ",".join(map(str, addresses))


def _download(url: str, path: Path, dns_server: str) -> None:
    """curl runs as nobody, so it cannot reach what only root may, such as a cluster's config server."""
    parts = re.fullmatch(r"(https?)://(\w[-.\w]*)(?::(\d+))?(/[!-~]*)?", url, re.ASCII)
    if not parts:
        raise Refusal(400, "Image must be an http or https URL, without a login.")
    scheme, host, port, _ = parts.groups()
    place = f"{host}:{port or {'http': 80, 'https': 443}[scheme]}:{_address_of(host, dns_server)}"
    limit = max(min(MAX_MEDIA_BYTES, shutil.disk_usage(path.parent).free - _KEEP_FREE_BYTES), 1)
    # As with a real BMC, the server's certificate is not checked. A hub serves its images with its own CA.
    command = ["curl", "-q", "--silent", "--show-error", "--fail", "--insecure", "--globoff", "--noproxy", "*"]
    command += ["--location", "--max-redirs", "0", "--speed-time", "60", "--max-filesize", str(limit)]
    nobody = pwd.getpwnam("nobody")
    temporary = path.with_name(f".{path.name}.new")
    try:
        temporary.touch(0o600)
        with temporary.open("wb") as file:
            done = subprocess.run(
                ["prlimit", f"--fsize={limit}", *command, "--resolve", place, url],
                stdout=file,
                stderr=subprocess.PIPE,
                text=True,
                user=nobody.pw_uid,
                group=nobody.pw_gid,
                extra_groups=[],
                check=False,
            )
        if done.returncode:
            cause = done.stderr.strip() or "it is too large"
            raise Refusal(400, f"The image cannot be fetched: {cause}. It may have up to {limit // 2**20}M.")
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


class Machine:
    """One spare. What its BMC has to remember is in its domain's metadata."""

    def __init__(self, connection: libvirt.virConnect, config: Resource, name: str) -> None:
        if name not in config["media"]:
            raise Refusal(404, "There is no such system.")
        self.name = name
        self.path = f"{ROOT}/Systems/{name}"
        self.media = Path(config["media"][name])
        self.dns_server = config["address"]
        self.domain = connection.lookupByName(name)
        self.definition = self._definition(libvirt.VIR_DOMAIN_XML_INACTIVE)
        if self.definition.find(f"metadata/{{*}}owner[@id='{config['cluster_id']}']") is None:
            raise Refusal(404, "There is no such system.")
        self.state = {"BootSourceOverrideTarget": "None", "BootSourceOverrideEnabled": "Disabled", "Image": ""}
        for element in self.definition.iterfind(f"metadata/{{{_STATE_NAMESPACE}}}state"):
            self.state.update(element.attrib)

    def _definition(self, flags: int) -> ET.Element:
        return ET.fromstring(self.domain.XMLDesc(flags | libvirt.VIR_DOMAIN_XML_SECURE))

    def _remember(self, **values: str) -> None:
        self.state.update(values)
        text = ET.tostring(ET.Element("state", self.state), encoding="unicode")
        kind, flags = libvirt.VIR_DOMAIN_METADATA_ELEMENT, libvirt.VIR_DOMAIN_AFFECT_CONFIG
        self.domain.setMetadata(kind, text, "bmc", _STATE_NAMESPACE, flags)

    @staticmethod
    def _drive(definition: ET.Element) -> ET.Element:
        return definition.findall("devices/disk[@device='cdrom']")[0]

    @property
    def _has_cd(self) -> bool:
        return self._drive(self.definition).find("source[@file]") is not None

    @property
    def _boot_mode(self) -> str:
        is_uefi = (
            self.definition.find("os[@firmware='efi']") is not None or self.definition.find("os/loader") is not None
        )
        return "UEFI" if is_uefi else "Legacy"

    @property
    def _has_secure_boot(self) -> bool:
        return self.definition.find("features/smm[@state='on']") is not None

    @property
    def macs(self) -> list[str]:
        return [mac.attrib["address"] for mac in self.definition.iterfind("devices/interface/mac")]

    def system(self) -> Resource:
        boot: Resource = {"BootSourceOverrideMode": self._boot_mode}
        for key, allowed in _OVERRIDES.items():
            boot.update({key: self.state[key], f"{key}@Redfish.AllowableValues": allowed})
        reset = {"target": f"{self.path}/Actions/ComputerSystem.Reset", "ResetType@Redfish.AllowableValues": _RESETS}
        parts = ("EthernetInterfaces", "Processors", "SecureBoot", "VirtualMedia")
        return {
            "@odata.type": "#ComputerSystem.v1_13_0.ComputerSystem",
            "Id": self.name,
            "Name": self.name,
            "UUID": self.domain.UUIDString(),
            "Manufacturer": "ocplab.libvirt",
            "Status": {"State": "Enabled", "Health": "OK"},
            "PowerState": "On" if self.domain.isActive() else "Off",
            "Boot": boot,
            "MemorySummary": {"TotalSystemMemoryGiB": int(self.definition.findtext("memory", "0")) / 2**20},
            **{part: _link(f"{self.path}/{part}") for part in parts},
            "Links": {"ManagedBy": [_link(f"{ROOT}/Managers/{self.name}")], "Chassis": []},
            "Actions": {"#ComputerSystem.Reset": reset},
        }

    def manager(self) -> Resource:
        return {
            "@odata.type": "#Manager.v1_3_1.Manager",
            "Id": self.name,
            "Name": f"BMC of {self.name}",
            "ManagerType": "BMC",
            "VirtualMedia": _link(f"{self.path}/VirtualMedia"),
            "Links": {"ManagerForServers": [_link(self.path)]},
        }

    def cd(self) -> Resource:
        actions = {}
        for action in ("VirtualMedia.InsertMedia", "VirtualMedia.EjectMedia"):
            actions[f"#{action}"] = {"target": f"{self.path}/VirtualMedia/Cd/Actions/{action}"}
        return {
            "@odata.type": "#VirtualMedia.v1_4_0.VirtualMedia",
            "Id": "Cd",
            "Name": "Virtual CD",
            "MediaTypes": ["CD", "DVD"],
            "Image": self.state["Image"] if self._has_cd else "",
            "Inserted": self._has_cd,
            "ConnectedVia": "URI" if self._has_cd else "NotConnected",
            "WriteProtected": True,
            "VerifyCertificate": False,
            "Actions": actions,
        }

    def interface(self, mac: str) -> Resource:
        status = {"State": "Enabled", "Health": "OK"}
        return {"Id": mac, "Name": f"NIC {mac}", "MACAddress": mac, "PermanentMACAddress": mac, "Status": status}

    def processor(self) -> Resource:
        architecture = self.definition.findall("os/type")[0].attrib["arch"]
        instructions = "ARM-A64" if architecture == "aarch64" else "x86-64"
        threads = int(self.definition.findtext("vcpu", "1"))
        return {"Id": "CPU", "Name": "Processor", "InstructionSet": instructions, "TotalThreads": threads}

    def secure_boot(self) -> Resource:
        current = "Enabled" if self._has_secure_boot else "Disabled"
        return {
            "Id": "SecureBoot",
            "Name": "Secure Boot",
            "SecureBootEnable": self._has_secure_boot,
            "SecureBootCurrentBoot": current,
        }

    def _refuse_other_firmware(self, asked: object, present: object) -> None:
        if asked not in (None, present):
            raise Refusal(400, f"The firmware of {self.name} is fixed. Set `firmware` in ocplab_spares.")

    def set_secure_boot(self, request: Resource) -> None:
        self._refuse_other_firmware(request.get("SecureBootEnable"), self._has_secure_boot)

    def set_boot(self, request: Resource) -> None:
        boot = request.get("Boot")
        if not isinstance(boot, dict):
            raise Refusal(400, "Only Boot can be changed.")
        self._refuse_other_firmware(boot.get("BootSourceOverrideMode"), self._boot_mode)
        if "BootSourceOverrideTarget" in boot and self.state["BootSourceOverrideEnabled"] == "Disabled":
            boot = {"BootSourceOverrideEnabled": "Once", **boot}
        for key, allowed in _OVERRIDES.items():
            if boot.get(key, allowed[0]) not in allowed:
                raise Refusal(400, f"{key} must be one of {', '.join(allowed)}.")
        self._remember(**{key: boot[key] for key in _OVERRIDES if key in boot})

    def _start_from_cd(self) -> None:
        """Boot the CD this once. When the guest reboots itself, its disk comes first again."""
        definition = self._definition(libvirt.VIR_DOMAIN_XML_INACTIVE)
        definition.findall("devices/disk[@device='disk']/boot")[0].set("order", "2")
        self._drive(definition).findall("boot")[0].set("order", "1")
        self.domain = self.domain.connect().createXML(ET.tostring(definition, encoding="unicode"))
        # libvirt cannot change a running guest's boot order. QEMU can, and uses the new order from the next reset on.
        alias = self._drive(self._definition(0)).findall("alias")[0].attrib["name"]
        arguments = {"path": f"/machine/peripheral/{alias}", "property": "bootindex", "value": 3}
        libvirt_qemu.qemuMonitorCommand(self.domain, json.dumps({"execute": "qom-set", "arguments": arguments}), 0)

    def _power_on(self) -> None:
        enabled = self.state["BootSourceOverrideEnabled"]
        if enabled != "Disabled" and self.state["BootSourceOverrideTarget"] == "Cd" and self._has_cd:
            self._start_from_cd()
        else:
            self.domain.create()
        if enabled == "Once":
            self._remember(BootSourceOverrideEnabled="Disabled", BootSourceOverrideTarget="None")

    def reset(self, request: Resource) -> None:
        kind = request.get("ResetType")
        if kind not in _RESETS:
            raise Refusal(400, f"ResetType must be one of {', '.join(_RESETS)}.")
        if self.domain.isActive():
            actions = {
                "ForceOff": self.domain.destroy,
                "ForceRestart": self.domain.destroy,
                "GracefulShutdown": self.domain.shutdown,
                "GracefulRestart": self.domain.reboot,
            }
            if kind in actions:
                actions[kind]()
        if kind not in ("ForceOff", "GracefulShutdown") and not self.domain.isActive():
            self._power_on()

    def _change_cd(self, path: Path | None) -> None:
        """Change the CD for the next start, and in a running guest."""
        definitions = {libvirt.VIR_DOMAIN_AFFECT_CONFIG: self.definition}
        if self.domain.isActive():
            definitions[libvirt.VIR_DOMAIN_AFFECT_LIVE] = self._definition(0)
        for flag, definition in definitions.items():
            drive = self._drive(definition)
            for part in (*drive.findall("source"), *drive.findall("backingStore"), *drive.findall("driver")):
                drive.remove(part)
            # An image that looks like qcow2 must not be read as qcow2, since it could name any file of the host.
            ET.SubElement(drive, "driver", name="qemu", type="raw")
            if path:
                ET.SubElement(drive, "source", file=str(path))
            self.domain.updateDeviceFlags(
                ET.tostring(drive, encoding="unicode"), flag | libvirt.VIR_DOMAIN_DEVICE_MODIFY_FORCE
            )

    def eject(self, _request: Resource) -> None:
        self._change_cd(None)
        self.media.unlink(missing_ok=True)

    def insert(self, request: Resource) -> None:
        if self._has_cd:
            raise Refusal(409, "The drive has a CD. Eject it first.")
        _download(str(request.get("Image")), self.media, self.dns_server)
        self._remember(Image=request["Image"])
        self._change_cd(self.media)


def _read(machine: Machine, kind: str, part: str) -> Resource:
    nics = {f"EthernetInterfaces/{mac}": machine.interface(mac) for mac in machine.macs}
    resources = {
        "": machine.system() if kind == "Systems" else machine.manager(),
        "VirtualMedia": _collection("VirtualMedia", [f"{machine.path}/VirtualMedia/Cd"]),
        "VirtualMedia/Cd": machine.cd(),
        "SecureBoot": machine.secure_boot(),
        "Processors": _collection("Processor", [f"{machine.path}/Processors/CPU"]),
        "Processors/CPU": machine.processor(),
        "EthernetInterfaces": _collection("EthernetInterface", [f"{machine.path}/{nic}" for nic in nics]),
        **nics,
    }
    if part not in resources:
        raise Refusal(404, "There is no such resource.")
    return resources[part]


_CHANGES = {
    ("PATCH", ""): Machine.set_boot,
    ("PATCH", "SecureBoot"): Machine.set_secure_boot,
    ("POST", "Actions/ComputerSystem.Reset"): Machine.reset,
    ("POST", "VirtualMedia/Cd/Actions/VirtualMedia.InsertMedia"): Machine.insert,
    ("POST", "VirtualMedia/Cd/Actions/VirtualMedia.EjectMedia"): Machine.eject,
}


def _answer(config: Resource, method: str, path: str, request: Resource) -> Resource | None:
    """Return the resource for a GET. A change has no content."""
    match = re.fullmatch(rf"{ROOT}/(Systems|Managers)(?:/([^/]+)(?:/(.*))?)?", path)
    if not match:
        raise Refusal(404, "There is no such resource.")
    kind, name, part = match.groups("")
    if method == "GET" and not name:
        return _collection(
            kind.replace("Systems", "ComputerSystem").rstrip("s"), [f"{ROOT}/{kind}/{each}" for each in config["media"]]
        )
    if method != "GET" and (method, part) not in _CHANGES:
        raise Refusal(405, f"This resource takes no {method}.")
    with contextlib.closing(libvirt.open("qemu:///system")) as connection:
        if method == "GET":
            return _read(Machine(connection, config, name), kind, part)
        with _LOCKS[Machine(connection, config, name).name]:
            _CHANGES[method, part](Machine(connection, config, name), request)
    return None


class _Handler(http.server.BaseHTTPRequestHandler):
    server: _Server
    timeout = 60

    def _request(self) -> Resource:
        try:
            length = int(self.headers.get("Content-Length", 0))
            request = json.loads(self.rfile.read(length) or "{}") if 0 <= length <= _MAX_REQUEST_BYTES else None
        except ValueError:
            request = None
        if not isinstance(request, dict):
            raise Refusal(400, "The request must be a small JSON object.")
        return request

    def _content(self) -> Resource | None:
        path = urllib.parse.unquote(self.path.partition("?")[0]).rstrip("/")
        request = self._request()
        if (self.command, path) == ("GET", ROOT):
            links = {kind: _link(f"{ROOT}/{kind}") for kind in ("Systems", "Managers")}
            about = {"Id": "RootService", "Name": "ocplab.libvirt", "RedfishVersion": "1.5.0"}
            return {"@odata.id": path, "@odata.type": "#ServiceRoot.v1_5_0.ServiceRoot", **about, **links}
        if "Session" in path:
            raise Refusal(404, "There are no sessions. Use Basic authentication.")
        if not hmac.compare_digest(self.headers.get("Authorization", "").encode(), self.server.authorization):
            raise Refusal(401, "The user or the password is wrong.")
        content = _answer(self.server.config, self.command, path, request)
        return content and {"@odata.id": path, **content}

    def do_GET(self) -> None:
        try:
            content = self._content()
            status = 200 if content else 204
        except (Refusal, libvirt.libvirtError, OSError) as error:
            status = error.status if isinstance(error, Refusal) else 500
            content = {"error": {"code": "Base.1.0.GeneralError", "message": str(error)}}
        body = json.dumps(content, indent=1).encode() if content else b""
        self.send_response(status)
        if status == 401:
            self.send_header("WWW-Authenticate", 'Basic realm="BMC"')
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PATCH = do_PUT = do_DELETE = do_GET

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Clients poll the power all day, so only changes are logged."""
        if self.command != "GET":
            super().log_request(code, size)


class _Server(http.server.ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        self.config = json.loads(Path("config.json").read_text())
        login = f"{self.config['user']}:{Path('password').read_text()}"
        self.authorization = b"Basic " + base64.b64encode(login.encode())
        super().__init__((self.config["address"], self.config["port"]), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain("tls.crt", "tls.key")
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)

    def server_bind(self) -> None:
        """After a reboot, the service may start before the cluster's network has its address."""
        self.socket.setsockopt(socket.SOL_IP, _IP_FREEBIND, 1)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.socket.bind(self.server_address)


if __name__ == "__main__":
    _Server().serve_forever()
