"""Fetch a release's installer, its oc and its boot images into the cache, as background jobs."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from .._basics import locks
from .._basics.changes import create
from .._basics.release import Release
from .._basics.version import host_architecture
from .._inputs import clients, installer_input
from .._model.plan import Plan
from .._openshift.installer import Installer
from .._release import boot_image
from .._release.boot_image import BootImage
from .._release.tools import Tools
from .._run.background import BackgroundTask
from .._run.step import Result, Step


def _tools_line(release: Release, entry: Path) -> str:
    return f"the installer and oc of {release.version} in {entry}"


def _images_line(plan: Plan) -> str:
    """The line has no path: an image's name in the cache is known only once the installer is there to tell it."""
    return f"the boot image of {plan.release.version} in {plan.cache.root}"


def ensure_tools(step: Step, release: Release, source: str | None) -> Result | None:
    """Return the pending result until a release's installer and oc are in the cache. `source` has a copy of them."""
    task, entry = step.background_task(f"tools-{release.digest[-12:]}"), step.plan.tools_of(release)

    def fetch() -> bool:
        sources, registries = clients.for_release(step.settings, step.secrets)
        task.report("the installer and oc")
        return Tools(sources, registries, release, source, task.report).ensure(entry)

    outcome = step.await_task(task, fetch)
    if not outcome:
        return step.pending_transfer("download", task)
    if outcome["value"]:
        step.executor.apply(create(_tools_line(release, entry)))
    return None


def _fetch_images(step: Step, images: Mapping[Path, BootImage], task: BackgroundTask) -> list[str]:
    """Return the entries of the cache that had to be fetched."""
    fetched = []
    sources, _ = clients.for_release(step.settings, step.secrets)
    task.report("the boot image")
    for entry, image in images.items():
        if image.ensure(sources.web, entry, step.settings.boot_image_source, task.report):
            fetched.append(str(entry))
    return fetched


def _choose_images(step: Step, *, needs_boot_image: bool) -> dict[Path, BootImage]:
    """Ask the installer for the images that the nodes need, and record them, which keeps pruning from them."""
    record = step.record
    plan = step.plan
    history = record.history
    images = {}
    if not record.needs_live_iso and not needs_boot_image:
        return {}
    stream = Installer(plan.installer).boot_images(installer_input.boot_image_stream(plan.release, record.secrets))
    if record.needs_live_iso:
        image = BootImage.from_stream(stream, host_architecture(), boot_image.LIVE_ISO)
        images[plan.cache.live_iso(image.sha256)] = image
        if not history.booted:
            history.live_iso = image.sha256
    if needs_boot_image:
        image = BootImage.from_stream(stream, host_architecture(), boot_image.DISK)
        images[plan.cache.image(image.sha256)] = image
        if not history.booted or not history.boot_image:
            history.boot_image = image.sha256
    with locks.host():
        step.executor.save()
    return images


def ensure(step: Step, *, for_new_system: bool = False) -> Result | None:
    """Return the pending result until all is in the cache. `for_new_system` asks for the boot image in any case."""
    record, plan = step.record, step.plan
    if step.check_mode:
        if not plan.tools.exists():
            step.executor.apply(create(_tools_line(plan.release, plan.tools)))
        elif not all(map(Path.exists, record.images)):
            # Another cluster may have fetched the images. Only the installer knows their names.
            _choose_images(step, needs_boot_image=record.needs_boot_image)
        if not all(map(Path.exists, record.images)):
            step.executor.apply(create(_images_line(plan)))
        return None
    had_tools = step.call.resume.get("has_tools")
    if not had_tools and (pending := ensure_tools(step, plan.release, plan.settings.tools_source)):
        return pending
    if not plan.oc.exists() and (pending := ensure_tools(step, plan.current, None)):
        return pending
    images = _choose_images(step, needs_boot_image=for_new_system or record.needs_boot_image)
    if not had_tools and not record.history.booted and not all(map(Path.exists, images)):
        # Only now is the installer here to judge the settings, and the largest download is still to come.
        installer_input.try_out(plan, record.secrets, record.addons)
    images_job = step.background_task("images")
    outcome = step.await_task(images_job, lambda: _fetch_images(step, images, images_job))
    if not outcome:
        return step.pending_transfer("download", images_job, has_tools=True)
    if outcome["value"]:
        step.executor.apply(create(_images_line(plan)))
    return None
