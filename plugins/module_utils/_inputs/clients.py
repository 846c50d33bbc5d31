"""The release's download sites and registries, as a cluster's settings reach them."""

from __future__ import annotations

from .._model.variables import Secrets, Settings
from .._release.pull_secret import PullSecret
from .._release.registry import Registries
from .._release.sources import Sources
from .._release.web import Web
from . import servers


def for_release(settings: Settings, secrets: Secrets) -> tuple[Sources, Registries]:
    web = Web(settings.ca, servers.proxy(settings, secrets))
    urls = {}
    for name in ("mirror_url", "graph_url", "release_controller_url", "okd_download_url"):
        if url := getattr(settings, name):
            urls[name] = url
    pull_secret = PullSecret()
    if secrets.pull_secret:
        pull_secret = PullSecret.parse(secrets.pull_secret)
    return Sources(web, **urls), Registries(web, pull_secret, settings.image_mirrors)
