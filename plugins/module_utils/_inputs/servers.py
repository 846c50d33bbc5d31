"""The proxy and the registries that a cluster's settings name."""

from __future__ import annotations

import urllib.parse

from .._model.variables import Secrets, Settings
from .._release.proxy import Proxy


def proxy(settings: Settings, secrets: Secrets) -> Proxy:
    return Proxy(secrets.proxy, tuple(settings.no_proxy))


def of_nodes(settings: Settings, pullspec: str, proxy_url: str | None) -> list[tuple[str, int]]:
    """Return the host and port of the proxy and of each registry that the nodes use for the release."""
    urls = [proxy_url or "", f"https://{pullspec}"]
    for entry in settings.image_mirrors:
        urls += [f"https://{mirror}" for mirror in entry["mirrors"]]
    found = set()
    for url in map(urllib.parse.urlsplit, urls):
        if url.hostname:
            found.add((url.hostname, url.port or {"http": 80}.get(url.scheme, 443)))
    return sorted(found)
