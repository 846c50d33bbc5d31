"""The controller's half of a diagnosis: weigh what the lab host found, and rank the findings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jmespath

from ..module_utils._basics.errors import Failure
from ..module_utils._diagnosis.evidence import Evidence
from ..module_utils._diagnosis.log_scan import RULE_KEYS, Scanner
from ..module_utils._diagnosis.stages import INSTALL_STAGES
from . import _diagnosis_facts
from ._diagnosis_dumps import objects_of
from ._diagnosis_rules import AT_FIRST, Rule, built_in_rules, problem_of
from ._inputs import plain

Finding = dict[str, Any]
Match = Mapping[str, Any]
Objects = Mapping[str, Any]
UNEXPLAINED = "unexplained"
# These say where an install stands, but not why.
_SYMPTOMS = {"api-down", "bootstrap-stuck"}
_CLUSTER = "the cluster"
_MORE_EVIDENCE = 2
_ERRORS_SHOWN = 5
_MAX_LAST_ERRORS = 20
# A finding that is transient at first counts in full from this many lines on.
_LINES_TO_PERSIST = 3
_STAGE_WORDS = {
    None: "at a stage that the evidence does not show",
    "api": "before the Kubernetes API came up",
    "bootstrap": "after the API came up, and before bootstrapping was complete",
    "install": "after bootstrapping, while the operators were starting",
    "done": "after the install was complete",
}
# The conditions whose messages may name a cause, each with the status that means trouble.
_TROUBLE = {"Available": "False", "Degraded": "True", "Failing": "True", "ReleaseAccepted": "False", "Ready": "False"}


def _queried(rule: Rule, objects: Objects) -> list[str]:
    """Return the evidence that a user's `query` finds."""
    try:
        found = jmespath.search(rule["query"], objects) if "query" in rule else None
    except (jmespath.exceptions.JMESPathError, TypeError) as error:
        raise Failure(f"Diagnosis rule {rule['id']}", f"its query failed ({error})", "Correct the query.") from None
    return [str(each) for each in filter(None, found if isinstance(found, list) else [found])]


def _condition_matches(rules: Sequence[Rule], objects: Mapping[str, Any]) -> list[Match]:
    """Read the cluster's complaints as a log, since they quote the same errors. Only rules with a rank do."""
    lines = []
    for item in jmespath.search("[[version], operators[?name != 'insights'], nodes][] | [?name]", objects):
        for kind, status in _TROUBLE.items():
            if item.get(kind, {}).get("status") == status:
                lines.append(f"{item['name']} ({kind}={status}): {item[kind].get('message')}\n")
    if not lines:
        return []
    matches: list[Match] = []
    for match in Scanner(rules).scan(_CLUSTER, lines).matches:
        rule = rules[match.rule]
        # A cluster that reports on itself has got past the errors of the earlier stages.
        if "rank" in rule and rule.get("until") in (None, "install"):
            matches.append(vars(match))
    return matches


def _is_installed(objects: Objects) -> bool:
    return objects.get("stage") == "done" or bool(jmespath.search("version.Available.status == 'True'", objects))


def _remedy(rule: Rule, objects: Objects) -> str:
    """Only a cluster that the collection has made gets advice about its playbooks and variables."""
    parts = [rule["remedy"]]
    if objects.get("progress"):
        parts.append(rule.get("ocplab_remedy"))
        if not _is_installed(objects):
            parts.append(rule.get("ocplab_install_remedy"))
    return " ".join(filter(None, parts))


@dataclass
class _Sign:
    """The evidence for one rule, as pairs of a source and a line. The most telling pair is the first."""

    rule: Rule
    rank: int
    evidence: list[tuple[str, str]]
    is_transient: bool
    fields: Mapping[str, str]


def _main_rule(rules: Sequence[Rule], finding: str) -> Rule | None:
    """Return the rule that gives its words to the facts of a finding. A user's rule with that id has no facts."""
    return next((rule for rule in rules if rule["id"] == finding and rule.get("for_facts")), None)


def _has_passed(rule: Rule, objects: Objects) -> bool:
    """Tell whether the objects show that the install is past a rule's stage. The host cannot read those of a dump."""
    until = rule.get("until")
    return bool((objects.get("settled") and until in INSTALL_STAGES) or (objects.get("version") and until == "api"))


def _signs_in_logs(rules: Sequence[Rule], matches: Sequence[Match], objects: Objects) -> Iterator[_Sign]:
    ruled_out = _diagnosis_facts.ruled_out(objects)
    doubted = _diagnosis_facts.doubted(objects)
    for match in (*matches, *_condition_matches(rules, objects)):
        rule = rules[match["rule"]]
        persists = match["times"] >= _LINES_TO_PERSIST
        if _has_passed(rule, objects):
            continue
        if not rule.get("is_users"):
            cause = _diagnosis_facts.real_cause(rule["id"], match["line"], objects)
            if cause != rule["id"]:
                rule = _main_rule(rules, cause) or rule
            if rule["id"] in ruled_out or (rule["id"] in doubted and not persists):
                continue
        evidence = [(match["source"], line) for line in (match["line"], *match["earlier_lines"])]
        is_transient = not persists if rule.get("transient") == AT_FIRST else bool(rule.get("transient"))
        yield _Sign(rule, rule.get("rank", 0), evidence, is_transient, match["fields"])


def _signs_in_facts(rules: Sequence[Rule], objects: Objects) -> Iterator[_Sign]:
    for rule in rules:
        fact = _diagnosis_facts.FACTS[rule["id"]] if rule.get("for_facts") else None
        if lines := list(fact.check(objects)) if fact else _queried(rule, objects):
            weak_rank = fact.weak_rank if fact else None
            is_transient = rule.get("transient") is True or bool(weak_rank)
            yield _Sign(rule, weak_rank or rule.get("rank", 0), [(_CLUSTER, line) for line in lines], is_transient, {})


def _finding(signs: Sequence[_Sign], objects: Objects, last_errors: Sequence[Mapping[str, str]]) -> Finding:
    """Sum up the signs of one finding. The first sign gives the words."""
    rule = signs[0].rule
    fields = {"stage": _STAGE_WORDS[objects.get("stage")], **signs[0].fields}
    evidence = [sign.evidence[0] for sign in signs] + [pair for sign in signs for pair in sign.evidence[1:]]
    most = _MORE_EVIDENCE
    if rule["id"] == UNEXPLAINED:
        # The program's verdict seldom has the cause, but an error before it may.
        evidence[1:] = [(each["source"], each["line"]) for each in last_errors] + evidence[1:]
        most = _ERRORS_SHOWN
    (source, line), *rest = dict.fromkeys(evidence)
    return {
        "id": rule["id"],
        "summary": re.sub(r"\{(\w+)\}", lambda name: fields.get(name[1], "(unknown)"), rule["summary"]),
        "evidence": line,
        "source": source,
        "more_evidence": [f"{name}: {text}" for name, text in rest[:most]],
        "remedy": _remedy(rule, objects),
        "transient": all(sign.is_transient for sign in signs),
    }


def _all_objects(examined: Mapping[str, Any]) -> dict[str, Any]:
    """Return what the checks and queries see. What was checked just now wins over a dump."""
    return {**objects_of(examined["dumps"]), **examined["objects"]}


def findings(rules: Sequence[Rule], examined: Mapping[str, Any]) -> list[Finding]:
    """Return the findings, likeliest cause first. `unexplained` is among them only if it is the only one."""
    objects = _all_objects(examined)
    signs = [*_signs_in_logs(rules, examined["matches"], objects), *_signs_in_facts(rules, objects)]
    by_id: dict[str, list[_Sign]] = {}
    for sign in sorted(signs, key=lambda sign: sign.rank):
        by_id.setdefault(sign.rule["id"], []).append(sign)
    if len(by_id) > 1:
        by_id.pop(UNEXPLAINED, None)
    return [_finding(each, objects, examined["last_errors"]) for each in by_id.values()]


def fits(rule: Rule, example: Any) -> bool:
    """Tell whether a rule gives a finding for an example: a log, or a mapping with `log` and `objects`."""
    given = example if isinstance(example, dict) else {"log": example}
    evidence = Evidence(texts={"the example": str(given.get("log", ""))}, objects=dict(given.get("objects") or {}))
    return bool(findings([rule], evidence.examine([rule])))


def _failed_example(rule: Rule) -> str | None:
    for key, should_fit, words in (("examples", True, "does not fit"), ("counter_examples", False, "fits")):
        for number, example in enumerate(rule.get(key, ()), 1):
            if isinstance(example, dict) and not isinstance(example.get("objects") or {}, dict):
                return f"the objects in entry {number} of its {key} are not a mapping"
            if fits(rule, example) != should_fit:
                return f"it {words} entry {number} of its {key}"
    return None


def load_rules(own: Sequence[Any] = ()) -> list[Rule]:
    """Return all rules by rank. The user's replace those with the same id, and come first unless they have a rank."""
    rules = []
    for number, rule in enumerate(own, 1):
        if problem := problem_of(rule) or _failed_example({**rule, "is_users": True}):
            raise Failure(
                f"Diagnosis rule {number}", problem, "Correct the rule. docs/reference/diagnosis.md explains its keys."
            )
        rules.append({**rule, "is_users": True})
    replaced = {rule["id"] for rule in rules}
    without_words = set(_diagnosis_facts.FACTS) - replaced
    for rule in built_in_rules():
        if rule["id"] not in replaced:
            # Of the rules with one id, the first in its file gives the words for the facts.
            rules.append({**rule, "for_facts": rule["id"] in without_words})
            without_words.discard(rule["id"])
    return sorted(rules, key=lambda rule: rule.get("rank", 0))


def finding_lines(found: Sequence[Mapping[str, Any]]) -> list[str]:
    """Return the findings as text for people."""
    lines = []
    for number, each in enumerate(found, 1):
        lines += [f"{number}. {each['id']}: {each['summary']}", f"   Evidence: {each['source']}: {each['evidence']}"]
        lines += [*(f"             {more}" for more in each["more_evidence"]), f"   Next: {each['remedy']}"]
    return lines


def _error_lines(last_errors: Sequence[Mapping[str, str]]) -> list[str]:
    if not last_errors:
        return []
    heading = "These are the last errors, newest first. A healthy install logs such errors too."
    return [heading, *(f"  {each['source']}: {each['line']}" for each in last_errors[:_ERRORS_SHOWN])]


def _lines_without_finding(objects: Objects, last_errors: Sequence[Mapping[str, str]]) -> list[str]:
    if _is_installed(objects):
        return ["Nothing is wrong in the evidence."]
    if objects["stage"] in INSTALL_STAGES:
        lines = [
            f"No cause is known. The evidence ends {_STAGE_WORDS[objects['stage']]}. The install may still be running."
        ]
    else:
        lines = ["No cause is known, and the evidence shows no finished install. Add more logs to ocplab_logs."]
    return lines + _error_lines(last_errors)


def diagnose(
    execute: Callable[[dict[str, Any]], dict[str, Any]], arguments: Mapping[str, Any], own_rules: Sequence[Any]
) -> dict[str, Any]:
    """Return diagnosis_info's result. `execute` runs that module, which reads the logs and gathers the objects."""
    rules = load_rules(own_rules)
    result = execute({**arguments, "rules": [{key: rule.get(key) for key in RULE_KEYS} for rule in rules]})
    result.pop("invocation", None)
    if result.get("failed"):
        return result
    # JMESPath knows a value's type by its class's name, and Ansible wraps text in classes of its own.
    examined = plain({key: result.pop(key) for key in ("matches", "objects", "dumps", "last_errors")})
    examined.update(objects=_all_objects(examined), dumps={})
    found = findings(rules, examined)
    lines = finding_lines(found) or _lines_without_finding(examined["objects"], examined["last_errors"])
    if found and all(each["id"] in _SYMPTOMS for each in found):
        lines += _error_lines(examined["last_errors"])
    lines += [f"Not read: {each}" for each in result.pop("unread")]
    return {**result, "findings": found, "last_errors": examined["last_errors"][:_MAX_LAST_ERRORS], "lines": lines}
