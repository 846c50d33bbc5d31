"""Whether the installer, and then the payload, will take the cluster's settings."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from .._basics import files
from .._basics.errors import Failure
from .._basics.version import GO_NAMES, host_architecture
from .._inputs import installer_input
from .._model.plan import Plan
from .._model.variables import AddOns, Secrets
from .._openshift import config_rules, overrides
from .._openshift.install_config import variable_for
from .facts import Problem


def _known_refusals(plan: Plan, secrets: Secrets) -> Iterator[Failure]:
    own = overrides.parse(secrets.install_config)
    for key, proper in overrides.misspelt_keys(own):
        yield Failure("ocplab_install_config", f"the installer does not know the key {key}", f"Did you mean {proper}?")
    target = config_rules.ReleaseAndHost(
        minor=plan.release.parsed_version.minor,
        architecture=GO_NAMES[host_architecture()],
        host_has_fips=files.read(Path("/proc/sys/crypto/fips_enabled")).strip() == "1",
        has_own_installer=bool(plan.settings.installer),
    )
    for refusal in config_rules.config_refusals(installer_input.config_for(plan, secrets), target):
        yield Failure(f"{variable_for(refusal.field, own)} ({refusal.field})", refusal.reason, refusal.remedy)


def problems(plan: Plan, secrets: Secrets, addons: AddOns) -> list[Problem]:
    """Apply the known rules. Free-form settings also go to the installer itself, if the host has it already."""
    try:
        failures = list(_known_refusals(plan, secrets))
        if not failures and (secrets.install_config or addons.manifests) and plan.installer.is_file():
            installer_input.try_out(plan, secrets, addons)
    except Failure as failure:
        failures = [failure]
    return [Problem.of("install_config", failure, "what the installer takes") for failure in failures]
