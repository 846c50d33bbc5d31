"""Lay what a run was given over what is recorded, and find everything that is wrong with the result."""

from __future__ import annotations

import contextlib
import dataclasses
import time
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

from .._basics import no_proxy, values
from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.users import User
from .._model import pools, sizes
from .._model.history import History
from .._model.operation import Install
from .._model.plan import Plan, default_firmware
from .._model.variable import MayChange, Variable, with_values
from .._model.variables import ADD_ONS, IN_PLACE, RECORDED, AddOns, Secrets, Settings
from .._openshift import overrides
from .._release import request
from .._release.mirrors import image_mirrors
from . import contradictions, pool_changes, public_names

# These three name one release together, so they are compared together.
_RELEASE_SETTINGS = ("release", "distribution", "architecture")
_TOO_LONG_TO_SHOW = ("ssh_keys", "ca", "signing_key")


@dataclass(frozen=True)
class Existing:
    """What is recorded about a cluster."""

    plan: Plan
    history: History
    secrets: Secrets
    addons: AddOns
    install: Install = field(default_factory=Install)


@dataclass(frozen=True)
class Proposal:
    """The settings for a new plan. `release` is the recorded one, where that still stands.

    `problems` are by variable. A setting that has one keeps its former value here.
    """

    name: str
    state_dir: str
    existing: Existing | None
    settings: Settings
    secrets: Secrets
    addons: AddOns
    release: Release | None
    verify_signature: bool
    problems: dict[str, Failure]
    # For a cluster from an archive: how far it had come, the bytes that the cache lacks of it, and its entries there.
    archived: History | None = None
    to_unpack: int = 0
    cache_entries: Sequence[Path] = ()
    # Whether a channel has to give a release that is known to install in place.
    prefers_in_place: bool = False
    # For a copy: its outside subnet, or for new copies the range to take those from, and how many are to be made.
    is_copy: bool = False
    outside: str | None = None
    count: int = 1

    @property
    def history(self) -> History:
        if self.existing:
            return self.existing.history
        return self.archived or History()

    @property
    def has_passwords(self) -> bool:
        """Whether the job will hash a password."""
        return bool(self.addons.users) or (self.is_copy and not self.existing)

    @property
    def machines(self) -> list[pools.Machine]:
        return pools.machines(self.settings, is_bootstrapped=bool(self.history.bootstrapped))

    def for_release(self, release: Release | None, *, can_get_iso: bool = True, host_cpus: int = 8) -> Proposal:
        """Return the proposal with its method and sizes, whose defaults depend on the release and the host."""
        settings = sizes.with_defaults(self.settings, release, can_get_iso=can_get_iso, host_cpus=host_cpus)
        return dataclasses.replace(self, settings=settings)

    def plan(self, release: Release, subnets: Mapping[str, Any], owner: User) -> Plan:
        """Return the plan before its nodes are laid out. `subnets` are by setting. A cluster keeps its owner."""
        settings = with_values(self.settings, subnets)
        if self.existing:
            return dataclasses.replace(self.existing.plan, settings=settings, release=release)
        return Plan(self.name, self.name, str(uuid.uuid4()), time.time(), owner, self.state_dir, settings, release)


def show(variable: Variable, value: Any) -> str:
    """Return a setting's value as a message may have it."""
    if value in (None, [], {}):
        return "none"
    if variable.is_secret or variable.field in _TOO_LONG_TO_SHOW:
        return "(not shown)"
    if variable.kind.reader == "size":
        return values.format_size(value)
    if variable.kind.reader == "disks":
        return ", ".join(map(values.format_size, value))
    return str(value)


def _names_the_release(settings: Settings, plan: Plan) -> bool:
    """Tell whether the settings mean the installed or the running release. A channel that has moved on since does."""
    return _names(settings, plan, plan.release) or _names(settings, plan, plan.current)


def _names(settings: Settings, plan: Plan, release: Release) -> bool:
    asked = request.parse(settings.release)
    if {settings.distribution, asked.distribution} - {None, release.distribution}:
        return False
    changes_multi = (settings.architecture == "multi") != (plan.settings.architecture == "multi")
    if changes_multi and release.architecture != settings.architecture:
        return False
    if asked.image and asked.image.digest == release.digest:
        return True
    version = release.parsed_version
    return settings.release in (plan.settings.release, version.minor_text) or asked.version == version


def _means_the_same(name: str, recorded: Any, requested: Any) -> bool:
    """Compare a setting with its recorded value. Format 1 kept three of them as typed, less any sourcePolicy."""
    if recorded == requested:
        return True
    with contextlib.suppress(Failure):
        if name == "firmware":
            recorded, requested = recorded or default_firmware(), requested or default_firmware()
        elif name == "base_domain":
            recorded = public_names.service_of(recorded)
        elif name == "no_proxy":
            recorded = no_proxy.parse(recorded, name)
        elif name == "install_config":
            recorded = overrides.parse(recorded, name)
        elif name == "image_mirrors" and "sourcePolicy" not in str(recorded):
            recorded = image_mirrors(recorded, name)
            requested = [{"source": entry["source"], "mirrors": entry["mirrors"]} for entry in requested]
    return bool(recorded == requested)


def _is_fixed(variable: Variable, existing: Existing, settings: Settings) -> bool:
    if variable.name == "worker_disk":
        staying = [node for node in existing.plan.nodes if node.pool == "worker"][: settings.workers]
        return any(map(existing.history.start_of, staying))
    if variable.may_change == MayChange.UNTIL_BOOT:
        return existing.history.booted and variable.name not in _RELEASE_SETTINGS
    return variable.may_change == MayChange.NEVER


def _cannot_change(variable: Variable, plan: Plan, recorded: str, requested: str) -> Failure:
    requested = requested.replace("(not shown)", "another value")
    cause = f"cluster {plan.name} has {recorded}, which cannot be changed to {requested} in place"
    if variable.name == "dual_stack":
        cause = f"cluster {plan.name} has {recorded}, and the install has fixed the address families of its networks"
    return Failure(variable.full_name, cause, "Leave it out, choose another ocplab_name, or destroy the cluster first.")


def _without_outside_range(plan: Plan, asked: Mapping[str, Any]) -> Mapping[str, Any]:
    """For a copy, ocplab_subnet may also be the range from which the copy has its outside subnet."""
    outside = plan.network.outside
    if outside and asked.get("subnet") and outside.subnet_of(IPv4Network(asked["subnet"])):
        return {name: value for name, value in asked.items() if name != "subnet"}
    return asked


def _over_the_record(
    existing: Existing, asked: Mapping[str, Any], problems: dict[str, Failure]
) -> tuple[dict[str, Any], Release | None]:
    """Return the values that an existing cluster can take, and its release if that stands. Note the others."""
    plan = existing.plan
    asked = _without_outside_range(plan, asked)
    allowed = dict(asked)
    settings = with_values(plan.settings, asked)
    before = {**vars(plan.settings), **vars(existing.secrets)}
    after = {**asked, **vars(sizes.with_defaults(settings, plan.release))}
    for variable in RECORDED.values():
        if variable.field not in asked or not _is_fixed(variable, existing, settings):
            continue
        del allowed[variable.field]
        recorded, requested = before[variable.field], after[variable.field]
        if not _means_the_same(variable.field, recorded, requested):
            problems[variable.name] = _cannot_change(
                variable, plan, show(variable, recorded), show(variable, requested)
            )
    if existing.history.booted:
        possible = sizes.with_defaults(with_values(plan.settings, allowed), plan.release)
        for failure in pool_changes.refusals(plan.settings, possible):
            problems[f"{failure.subject}: {failure.cause}"] = failure
    is_picked_anew = asked.get("method") == IN_PLACE and not sizes.installs_in_place(plan.release)
    if is_picked_anew and not existing.history.booted:
        return allowed, None
    if not _names_the_release(settings, plan):
        if not existing.history.booted:
            return allowed, None
        requested = f"{settings.distribution or ''} {settings.release} {settings.architecture or ''}".strip()
        refusal = _cannot_change(
            RECORDED["release"], plan, f"{plan.current.distribution} {plan.current.version}", requested
        )
        problems["release"] = Failure(refusal.subject, refusal.cause, f"To go there, run upgrade. {refusal.remedy}")
    for name in _RELEASE_SETTINGS:
        allowed.pop(name, None)
    return allowed, plan.release


def _defaults_of_the_rest(existing: Existing, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the default of each setting that an exclusive definition leaves out, and that the cluster can take.

    The pull secret has no default, and stays. A pool that is left out loses its nodes.
    """
    pools_given = given.get("pools", [])
    fixed = {"pull_secret", "ssh_keys"}
    if existing.history.booted:
        fixed.add("master_disks")
        if given.get("workers") or any(pool["count"] for pool in pools_given):
            fixed.update(("worker_disk", "worker_disks", "worker_nics"))
    found = {}
    for variable in RECORDED.values():
        is_free = variable.may_change != MayChange.NEVER and variable.field not in {*fixed, *given}
        if is_free and not (variable.may_change == MayChange.UNTIL_BOOT and existing.history.booted):
            found[variable.field] = variable.default
    for field_name in ("pools", "spares") if existing.history.booted else ():
        listed = given.get(field_name, [])
        left_out = [
            pool
            for pool in vars(existing.plan.settings)[field_name]
            if pool["name"] not in {each["name"] for each in listed}
        ]
        found[field_name] = [*listed, *({**pool, "count": 0} for pool in left_out)]
    return found


def _reset_values(
    given: Mapping[str, Any], default_ssh_keys: Sequence[str], problems: dict[str, Failure]
) -> dict[str, Any]:
    """Return the default of each variable that ocplab_reset names. Note a variable that is set as well."""
    found = {}
    for name in given.get("reset", ()):
        variable = {**RECORDED, **ADD_ONS}[name]
        if variable.field in given:
            cause = f"{variable.full_name} is set as well"
            problems["reset"] = Failure("ocplab_reset", cause, "Leave one of them out.")
        else:
            found[variable.field] = list(default_ssh_keys) if name == "ssh_keys" else variable.default
    return found


def _for_new_cluster(settings: Settings, problems: dict[str, Failure]) -> Settings:
    try:
        return public_names.with_address(settings)
    except Failure as failure:
        problems["base_domain"] = failure
        return settings


def propose(
    name: str,
    state_dir: str,
    existing: Existing | None,
    given: Mapping[str, Any],
    *,
    input_problems: Mapping[str, Failure],
    default_ssh_keys: Sequence[str],
) -> Proposal:
    """`given` has the values of the variables that are set, by field. One that is not keeps its recorded value."""
    problems = dict(input_problems)
    asked = {**given, **_reset_values(given, default_ssh_keys, problems)}
    is_exclusive = given.get("exclusive", False)
    if existing and is_exclusive:
        asked.update(_defaults_of_the_rest(existing, given))
    if asked.get("subnet6"):
        asked.setdefault("dual_stack", True)
    settings, secrets, addons = Settings(ssh_keys=list(default_ssh_keys)), Secrets(), AddOns()
    release, verify_signature = None, True
    if existing:
        settings, secrets, addons = (
            existing.plan.settings,
            existing.secrets,
            AddOns() if is_exclusive else existing.addons,
        )
        asked, release = _over_the_record(existing, asked, problems)
        if release:
            verify_signature = existing.install.verify_signature
        else:
            settings = sizes.without_defaults_of(existing.plan.release, settings)
    if is_exclusive:
        asked.setdefault("ssh_keys", list(default_ssh_keys))
    # The settings have the keys of the install. Later, the keys are an add-on.
    if "ssh_keys" in asked and existing and existing.history.booted:
        addons = dataclasses.replace(addons, ssh_keys=asked.pop("ssh_keys"))
    elif "ssh_keys" in asked:
        settings = dataclasses.replace(settings, ssh_keys=asked.pop("ssh_keys"))
    proposal = Proposal(
        name,
        state_dir,
        existing,
        with_values(settings, asked) if existing else _for_new_cluster(with_values(settings, asked), problems),
        with_values(secrets, asked),
        with_values(addons, asked),
        release,
        asked.get("verify_signature", verify_signature),
        problems,
    )
    has_all_defaults = not existing and not asked.keys() & {"release", "method"} and proposal.settings.masters == 1
    prefers_in_place = has_all_defaults or proposal.settings.method == IN_PLACE
    dns_name = existing.plan.dns_name if existing else name
    found = contradictions.find(
        Path(state_dir, name), dns_name, proposal.settings, proposal.secrets, proposal.addons, release
    )
    if existing and existing.plan.is_copy:
        found.update(contradictions.of_copy(proposal.settings))
        proposal = dataclasses.replace(proposal, is_copy=True, outside=existing.plan.outside_subnet)
    return dataclasses.replace(proposal, problems={**found, **problems}, prefers_in_place=prefers_in_place)
