"""Make the Ignition configs and the credentials."""

from __future__ import annotations

import hashlib
import json
import os
import time
from pathlib import Path

from .._basics import files, jobs
from .._host import ssh_keys
from .._openshift import install_config
from .._openshift.installer import Installer
from .._release import request
from .._release.pull_secret import PLACEHOLDER
from .._virt import domains
from .._virt.connection import connect
from .record import Record
from .step import Result, Step

# The certificates in the configs last 24 hours, and are renewed from the 16th.
FRESH_SECONDS = 12 * 3600


def _ssh_key(record: Record) -> str:
    """Return the public half of the cluster's own key."""
    public = record.folder / "ssh-key.pub"
    if not public.exists():
        private, text = ssh_keys.generate(f"ocplab-{record.name}", record.folder)
        files.write(record.folder / "ssh-key", private)
        files.write(public, text)
    return public.read_text()


def config_for(record: Record, own_key: str) -> install_config.Config:
    settings = record.settings
    wishes = install_config.Wishes(
        name=record.name,
        base_domain=settings.base_domain,
        masters=settings.masters,
        workers=settings.workers,
        subnet=str(record.subnet),
        ssh_keys=[*settings.ssh_keys, own_key],
        pull_secret=settings.pull_secret or PLACEHOLDER,
        ca=settings.ca,
        mirrors=settings.image_mirrors,
        proxy=settings.proxy,
        no_proxy=settings.no_proxy,
        extra=settings.install_config,
    )
    return install_config.build(wishes)


def _override(record: Record, installer: Installer) -> str | None:
    """The release's own installer has its digest built in, under the name by which it was published or extracted."""
    built_in, settings = installer.identity().image, record.settings
    place_matters = request.parse(settings.release).image or settings.image_mirrors
    is_right = built_in == record.release.pullspec or (built_in.endswith(record.release.digest) and not place_matters)
    return None if is_right and not settings.installer else record.release.pullspec


def publish(record: Record, *, replace: tuple[str, ...] = ()) -> list[Path]:
    """Give the user copies of the credentials that they lack. Their kubeconfig is theirs to alter."""
    files.make_directory(record.auth, 0o700)
    os.chown(record.auth, *record.user)
    made = []
    for source in (
        record.assets / "auth/kubeconfig",
        record.assets / "auth/kubeadmin-password",
        record.folder / "ssh-key",
    ):
        target = record.auth / source.name
        if source.name in replace or not target.exists():
            files.write(target, source.read_bytes(), owner=record.user)
            made.append(target)
    return made


def _discard_unbooted(record: Record) -> None:
    """Machines that were made for the old configs, and never ran, go with them."""
    jobs.stop_all(record.jobs)
    with connect() as connection:
        for domain in domains.survey(connection).values():
            if domain.owner and domain.owner.id == record.id:
                domains.remove(domain.handle)
    for path in (record.assets, record.auth, *map(record.disk, record.nodes), *map(record.ignition, record.nodes)):
        files.remove(path)


def ensure(step: Step) -> Result:
    record = step.record
    if record.booted:
        return {}
    if step.check:
        step.will(f"+ Ignition configs in {record.assets}")
        return {}
    settings = record.settings
    config = config_for(record, _ssh_key(record))
    sizes = [settings.size(role) for role in ("bootstrap", "master", "worker")]
    inputs = [
        config,
        settings.manifests,
        record.release.pullspec,
        record.installer.stat().st_size,
        record.boot_image,
        sizes,
    ]
    fingerprint = hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()
    if fingerprint != record.configs_from or not 0 <= time.time() - record.configs_made < FRESH_SECONDS:
        step.will(f"+ Ignition configs in {record.assets}")
        record.configs_from = None
        record.save()
        _discard_unbooted(record)
        record.assets.mkdir(0o700)
        installer = Installer(record.installer, record.secrets())
        installer.make_ignition(record.assets, config, settings.manifests, _override(record, installer))
        # The installer writes in place, and a crash must not leave a recorded config half on the disk.
        for path in (each for each in record.assets.rglob("*") if each.is_file()):
            files.write(path, path.read_bytes())
        record.configs_from, record.configs_made = fingerprint, time.time()
        record.save()
    publish(record)
    return {}
