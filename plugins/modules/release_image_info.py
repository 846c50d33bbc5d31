#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: release_image_info
short_description: Resolve an OpenShift or OKD release to a digest
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns the exact version of a release, and the pull spec of the release image by digest. The module does not need
    C(oc).
  - If O(release) is a pull spec, the module contacts only the registry of that pull spec.
  - For an OCP channel or version, the module first looks at O(mirror_url). If that site does not have the release, the
    module asks the update graph at O(graph_url).
  - For an exact OKD version, the module reads the published files at O(okd_download_url), or asks quay.io.
  - For other OKD builds and for nightly builds, the module asks the release controller.
  - For a channel, a minor version or a stream, the module skips builds that are known not to install.
  - The module sends a registry's credentials only to that registry and to its token service. The module never sends
    credentials to the target of a redirect.
  - After HTTP status 429 or 5xx, or after a broken connection, the module tries again, up to five attempts in total. If
    the server is a release controller, the module keeps trying for a minute.
  - The module accepts replies of up to 16 MiB from a server.
extends_documentation_fragment:
  - ocplab.libvirt._common
options:
  release:
    description:
      - The release to resolve. Give a channel, a minor version, an exact version, a stream of a release controller, the
        URL of a C(release.txt), or a pull spec.
      - Channels look like V(stable), V(latest), V(stable-4), V(stable-4.20), V(fast-4.20), V(candidate-4.20) or
        V(eus-4.20).
      - Put a minor version in quotes. Without quotes, YAML reads 4.20 as the number 4.2.
    type: raw
    required: true
  distribution:
    description:
      - The distribution of the release, V(okd) or V(ocp).
      - The default is the distribution that O(release) implies. If O(release) implies no distribution, the default is
        V(okd).
    type: str
  architecture:
    description:
      - The architecture of the release, V(x86_64), V(aarch64), V(ppc64le), V(s390x) or V(multi). Go's names, such as
        V(amd64), work too.
      - For a channel or a version, the default is the architecture of the host.
      - For a pull spec or a URL, the default is the architecture that the release has.
    type: str
  pull_secret:
    description:
      - The pull secret for the registries. Give JSON text, a mapping, or the absolute path of a file on the host.
    type: raw
  ca_path:
    description: The path of a PEM file on the host with CAs to trust, in addition to the system's CAs.
    type: path
  ca_bundle:
    description:
      - The PEM text of CAs to trust, in addition to the system's CAs. Use O(ca_bundle) instead of O(ca_path) if the CAs
        are not in a file on the host.
      - If you give both options, the module trusts the CAs of both.
    type: str
  mirror_url:
    description:
      - The URL of Red Hat's download site for OCP, or of your copy of that site. A directory on the host works too.
    type: str
    default: https://mirror.openshift.com/pub
  graph_url:
    description: The URL of the OpenShift update graph, which lists the OCP releases of each channel.
    type: str
    default: https://api.openshift.com/api/upgrades_info/v1/graph
  release_controller_url:
    description:
      - The URL of the release controller, which lists OKD builds and nightly builds. The default is the public release
        controller for the distribution and the architecture.
    type: str
  okd_download_url:
    description: The URL of the site with OKD's release files.
    type: str
    default: https://github.com/okd-project/okd/releases/download
  image_mirrors:
    description:
      - The mirror registries to read the release image from. Each entry has a C(source) and a list of C(mirrors).
      - If a registry is listed here as a C(source), the module contacts only its C(mirrors), and never the C(source).
    type: list
    elements: dict
  proxy:
    description: The URL of an HTTP proxy. By default, the module uses the proxy variables of the environment.
    type: str
  no_proxy:
    description: The domains, addresses and subnets that the module reaches without O(proxy).
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: Find the newest stable OCP 4.20
  ocplab.libvirt.release_image_info:
    release: stable-4.20
  register: ocp

- name: Find the newest OKD 4.20
  ocplab.libvirt.release_image_info:
    release: "4.20"
    distribution: okd
  register: okd
"""

RETURN = r"""
version:
  description: The exact version of the release.
  type: str
  returned: success
  sample: 4.20.2
digest:
  description: The digest of the release image. For a multi-arch release, the digest of the manifest list.
  type: str
  returned: success
pullspec:
  description: The pull spec of the release image, by digest.
  type: str
  returned: success
distribution:
  description: The distribution of the release, V(okd) or V(ocp).
  type: str
  returned: success
architecture:
  description: The architecture of the release, V(x86_64), V(aarch64), V(ppc64le), V(s390x) or V(multi).
  type: str
  returned: success
installer_url:
  description:
    - The URL of the published archive with C(openshift-install) for Linux.
    - The value is null if no archive is published for this digest, as for a nightly build. The value is also null if
      the download site cannot be reached.
  type: str
  returned: success
client_url:
  description:
    - The URL of the published archive with C(oc) for Linux.
    - The value is null if no archive is published for this digest, as for a nightly build. The value is also null if
      the download site cannot be reached.
  type: str
  returned: success
"""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import values, version
from ..module_utils._basics.errors import Failure
from ..module_utils._release import published, request, sources
from ..module_utils._release.certificates import ca_bundle
from ..module_utils._release.mirrors import image_mirrors
from ..module_utils._release.proxy import Proxy, proxy_url
from ..module_utils._release.pull_secret import MAX_BYTES, PullSecret
from ..module_utils._release.registry import Registries
from ..module_utils._release.resolve import Resolver
from ..module_utils._release.web import Web


def _secret(given: object, name: str) -> PullSecret:
    """Read a pull secret that is given as itself or as the path of its file."""
    if isinstance(given, str) and given.strip().startswith(("/", "~")):
        try:
            with open(values.host_path(given, name), "rb") as file:
                given = values.decoded(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise Failure(name, f"its file cannot be read ({error.strerror})", "Give a path on the host.") from None
    return PullSecret.parse(given, name)


def _ca_file(path: str, name: str) -> str:
    return ca_bundle(Path(path).read_text("utf-8", "replace"), name)


def _distribution(value: object, name: str) -> str:
    return values.choice(value, name, version.DISTRIBUTIONS)


def _resolve(params: dict[str, Any]) -> dict[str, Any]:
    def option(name: str, parse: Callable[[Any, str], Any]) -> Any:
        """Return an option's parsed value, or None if it is empty."""
        if params[name] in (None, "", []):
            return None
        return parse(params[name], name)

    asked = request.parse(params["release"])
    ca = (option("ca_path", _ca_file) or "") + (option("ca_bundle", ca_bundle) or "")
    web = Web(ca, Proxy(option("proxy", proxy_url), tuple(option("no_proxy", values.items) or ())))
    urls = {}
    for name in ("mirror_url", "graph_url", "release_controller_url", "okd_download_url"):
        if url := option(name, values.location):
            urls[name] = url
    resolver = Resolver(
        sources.Sources(web, **urls),
        Registries(web, option("pull_secret", _secret) or PullSecret(), option("image_mirrors", image_mirrors) or ()),
        asked,
        option("distribution", _distribution),
        option("architecture", version.architecture),
    )
    release = resolver.resolve()
    # The release is known by now, so a site that is away gets no second try.
    archives = published.addresses(sources.Sources(dataclasses.replace(web, pauses=()), **urls), release)
    addresses = {"installer_url": archives.get("openshift-install"), "client_url": archives.get("oc")}
    return {"changed": False, **dataclasses.asdict(release), **addresses}


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "release": {"type": "raw", "required": True},
            "distribution": {"type": "str"},
            "architecture": {"type": "str"},
            "pull_secret": {"type": "raw", "no_log": True},
            "ca_path": {"type": "path"},
            "ca_bundle": {"type": "str"},
            "mirror_url": {"type": "str", "default": sources.MIRROR},
            "graph_url": {"type": "str", "default": sources.GRAPH},
            "release_controller_url": {"type": "str"},
            "okd_download_url": {"type": "str", "default": sources.OKD_DOWNLOADS},
            "image_mirrors": {"type": "list", "elements": "dict"},
            "proxy": {"type": "str", "no_log": True},
            "no_proxy": {"type": "list", "elements": "str"},
        },
        supports_check_mode=True,
    )
    _entry.run(module, lambda: _resolve(module.params))


if __name__ == "__main__":
    main()
