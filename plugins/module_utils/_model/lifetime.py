"""When a cluster's time runs out. ocplab_expires is a length of time, a date, or `never`."""

from __future__ import annotations

import dataclasses
import datetime
import re
import time

from .._basics import values
from .._basics.errors import Failure
from .plan import Plan

NEVER = "never"


def _moment(word: str) -> float:
    """Return the end of a day, or a time of day. Without a zone, both are in the local time."""
    moment = datetime.datetime.fromisoformat(word.upper().replace(" UTC", "Z").replace("Z", "+00:00"))
    if ":" not in word:
        moment += datetime.timedelta(days=1)
    return moment.timestamp()


def _is_date(word: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d($|[t ]\d\d:\d\d)", word))


def parse(value: object, name: str) -> str:
    word = values.text(value, name).lower()
    allowed = "`never`, a length of time such as 2d or 8h, or a date such as 2031-03-31 or 2031-03-31 18:00"
    try:
        if _is_date(word):
            _moment(word)
        elif word != NEVER:
            values.duration(word, name)
    except (ValueError, OverflowError, Failure):
        raise values.invalid(name, value, allowed) from None
    # 0 may be meant as "never" or as "at once", and 6m as months.
    if word != NEVER and not _is_date(word) and not 0 < values.age(word, name) < 100 * 365 * 86400:
        raise values.invalid(name, value, allowed)
    return word


def is_over(plan: Plan) -> bool:
    return plan.expires_at is not None and plan.expires_at <= time.time()


def with_deadline(plan: Plan, former: str, *, is_given: bool) -> Plan:
    """Return the plan with the moment at which it expires. `former` is the value of ocplab_expires before this job.

    The same value keeps the same moment, so that a rerun changes nothing. Only a time that has run out begins again.
    """
    word = plan.settings.expires
    if word == former and (_is_date(word) or not (is_given and is_over(plan))):
        return plan
    if word == NEVER:
        return dataclasses.replace(plan, expires_at=None)
    moment = _moment(word) if _is_date(word) else time.time() + values.duration(word, "ocplab_expires")
    if moment <= time.time():
        raise Failure("ocplab_expires", f"{word} is in the past", "Give a later date, or destroy the cluster.")
    return dataclasses.replace(plan, expires_at=moment)
