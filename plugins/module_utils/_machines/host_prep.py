"""Give the lab host what it lacks: packages, running daemons and the two directories, with their SELinux labels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from .._basics import files, process
from .._basics.cache_paths import Cache
from .._basics.changes import alter, create, unreported
from .._basics.version import host_architecture
from .._host import confinement, prerequisites
from .._inputs import servers
from .._model.variables import Secrets, Settings
from .._release.proxy import Proxy
from .._run.step import Step


def needs(settings: Settings) -> list[str]:
    """Return what the host needs for a cluster with these settings, by the names in the table of packages."""
    found = prerequisites.basic_needs()
    if settings.expose:
        found.append("haproxy")
    if settings.spares:
        found.append("curl")
    firmwares = {settings.firmware, *(kind.get("firmware", "uefi") for kind in settings.spares)}
    if firmwares & {"uefi", "secure-boot"} and host_architecture() == "x86_64":
        found.append("ovmf")
    if settings.tpm:
        found.append("swtpm_setup")
    return found


def install(step: Step, wanted: Sequence[str], proxy: Proxy) -> list[str]:
    """Install the packages for those of these needs that the host does not meet, and return the packages."""
    packages = prerequisites.missing_packages(wanted, step.options.get("packages"))
    if packages:
        run = partial(prerequisites.install, packages, proxy.environment())
        step.executor.apply(unreported(run), *(create(f"package {package}") for package in packages))
    return packages


def install_for_job(step: Step, *more_needs: str) -> None:
    """Install what a job on a cluster needs and the host lacks, unless ocplab_prepare_host is false."""
    if not step.options.get("prepare_host", True):
        return
    if step.foreign:
        install(step, more_needs, servers.proxy(Settings(), Secrets()))
    else:
        install(step, [*needs(step.plan.settings), *more_needs], servers.proxy(step.plan.settings, step.record.secrets))


def unlabelled_storage(settings: Settings) -> list[Path]:
    """Return the directories that need an SELinux label. The storage directory itself may hold other people's files."""
    storage = Path(settings.storage_dir)
    return confinement.unlabelled([Cache(storage).root, storage / "clusters"])


def _label_storage(step: Step, settings: Settings, proxy: Proxy) -> list[str]:
    """Label the storage for SELinux in a way that outlasts a relabel. Return the packages that this took."""
    folders = unlabelled_storage(settings)
    without_rule = [folder for folder in folders if not confinement.policy_labels(folder)]
    packages = install(step, ["semanage"], proxy) if without_rule else []
    for folder in without_rule:
        line = f"SELinux file context {confinement.file_pattern(folder)}"
        step.executor.apply(create(line, partial(confinement.add_rule, folder)))
    for folder in folders:
        step.executor.apply(
            unreported(partial(files.make_directory, folder, 0o755)),
            alter(f"{folder}: labelled {confinement.IMAGE_TYPE}", partial(confinement.relabel, folder)),
        )
    return packages


def prepare(step: Step, state_dir: str, settings: Settings, secrets: Secrets) -> list[str]:
    """Return the packages that were installed."""
    proxy = servers.proxy(settings, secrets)
    packages = install(step, needs(settings), proxy)
    for unit in prerequisites.units_to_start():
        start = partial(process.run, ["systemctl", "enable", "--now", unit], unit, f"See `journalctl -u {unit}`.")
        step.executor.apply(alter(f"{unit}: enabled and started", start))
    # Anyone may pass through these two, but each cluster's own files are closed to all but their owner.
    for folder, mode in ((Path(state_dir), 0o755), (Path(settings.storage_dir), 0o711)):
        if not folder.is_dir():
            step.executor.apply(create(str(folder), partial(files.make_directory, folder, mode)))
    return packages + _label_storage(step, settings, proxy)
