"""The connection to libvirt, and its errors."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree as ET

from .._basics import deadline
from .._basics.bindings import libvirt
from .._basics.changes import Change
from .._basics.errors import Failure

SYSTEM = "qemu:///system"
# The XML namespace of a network's dnsmasq options.
DNSMASQ = "http://libvirt.org/schemas/network/dnsmasq/1.0"


class Unavailable(Failure):
    """The daemon is not running, or went away in mid-call."""


@contextlib.contextmanager
def wrap_errors(
    subject: str, remedy: str = "Correct that and run again; libvirt's journal may say more."
) -> Iterator[None]:
    """Turn libvirt's errors into failures of this subject."""
    try:
        yield
    except libvirt.libvirtError as error:
        if error.get_error_domain() == libvirt.VIR_FROM_RPC:
            raise Unavailable(subject, f"libvirt says: {error}", remedy) from error
        raise Failure(subject, f"libvirt says: {error}", remedy) from error


def with_subject(subject: str, changes: Iterable[Change]) -> Iterator[Change]:
    """Return these changes, such that an error of libvirt's while one is applied is a failure of this subject."""
    for change in changes:
        yield change._replace(apply=wrap_errors(subject)(change.apply))


@contextlib.contextmanager
def connect(uri: str = SYSTEM) -> Iterator[libvirt.virConnect]:
    # By default libvirt also prints each error, even those that are expected and handled.
    libvirt.registerErrorHandler(lambda *_: None, None)
    with deadline.waiting_for(f"libvirt's daemon ({uri})"):
        with wrap_errors(uri, "Start libvirt (the host_prep playbook does), and run as root or with `become: true`."):
            connection = libvirt.open(uri)
        try:
            with wrap_errors(uri):
                yield connection
        finally:
            with contextlib.suppress(libvirt.libvirtError):
                connection.close()


@contextlib.contextmanager
def unless_gone() -> Iterator[None]:
    """Pass over an object that does not exist, or that someone removed since it was listed."""
    try:
        yield
    except libvirt.libvirtError as error:
        gone = (
            libvirt.VIR_ERR_NO_DOMAIN,
            libvirt.VIR_ERR_NO_NETWORK,
            libvirt.VIR_ERR_NO_STORAGE_POOL,
            libvirt.VIR_ERR_NO_DOMAIN_SNAPSHOT,
        )
        if error.get_error_code() not in gone:
            raise


def find_network(connection: libvirt.virConnect, name: str) -> libvirt.virNetwork | None:
    with unless_gone():
        return connection.networkLookupByName(name)
    return None


def element(tag: str, content: str | None = None, /, *children: ET.Element, **attributes: object) -> ET.Element:
    """Build XML in which every value stays text. Attributes that are None are left out."""
    made = ET.Element(tag)
    for name, value in attributes.items():
        if value is not None:
            made.set(name, str(value))
    made.text = content
    made.extend(children)
    return made


def xml(root: ET.Element) -> str:
    return ET.tostring(root, encoding="unicode")
