"""The release's sources and registries, as a cluster's settings reach them."""

from __future__ import annotations

from .._release.proxy import Proxy
from .._release.pull_secret import PullSecret
from .._release.registry import Registries
from .._release.sources import Sources
from .._release.web import Web
from .settings import Settings


def clients(settings: Settings) -> tuple[Sources, Registries]:
    web = Web(settings.ca, Proxy(settings.proxy, tuple(settings.no_proxy)))
    secret = PullSecret.parse(settings.pull_secret) if settings.pull_secret else PullSecret()
    return Sources(web, **settings.urls), Registries(web, secret, settings.image_mirrors)
