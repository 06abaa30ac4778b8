"""Brings the facts of an older log or backup up to today's format. Every migration is here.

A migration rewrites facts where they stand. It never adds, drops or reorders one, because a fact's place is its
revision, which other facts name. And it uses no model or default of today's code, since those may change.
"""

import json
from collections.abc import Callable
from typing import Any

OLDEST_FORMAT = 3  # that of release 0.1.0
FORMAT = 7

Stored = dict[str, Any]  # a fact, as its JSON reads

_PRIZES_OF_0_1_0 = [
    ("wins", "First prize", 40),
    ("wins", "Second prize", 35),
    ("wins", "Third prize", 20),
    ("wins", "Fourth prize", 15),
    ("booby", "Booby prize", 5),
    ("clothespin", "Clothespin", 5),
]
_STAKES_OF_0_1_0 = {
    "fee": 10,
    "fees_go": "kitty",
    "currency": "$",
    "prizes": [
        {"kind": kind, "name": name, "share": share, "amount": None, "gift": None}
        for kind, name, share in _PRIZES_OF_0_1_0
    ],
    "one_each": False,
    "carried_in": 0,
    "next_host": None,
    "goal": 0,
    "donations": 0,
}
_LOOK_OF_0_1_0: Stored = {"title": None, "colours": "plum", "logo": None, "slides": [], "sound": None}


def _nothing_to_rewrite(_outline: list[Stored]) -> None:
    """Formats 6 and 7 only added kinds of fact and entry, and fields that may be left out."""


def _mark_the_endings(outline: list[Stored]) -> None:
    """Release 0.1.0 stored no sums, and worked some of them out in another way. Its nights keep those."""
    for fact in outline:
        if fact["kind"] == "phased" and fact["phase"] == "prizes":
            fact["by_0_1_0"] = True


def _complete_the_openings(outline: list[Stored]) -> None:
    """Until format 5 a night began with stakes and a look that only the code knew.

    Nor did it say which facts it inherited. After the first night, those were all up to its first seating.
    """
    kinds = [fact["kind"] for fact in outline]
    for at, fact in enumerate(outline):
        if fact["kind"] == "opened":
            inherited = kinds.index("seated", at) - at if at else 0
            fact.update(stakes=_STAKES_OF_0_1_0, look=_LOOK_OF_0_1_0, inherited=inherited)


_TO_FORMAT: dict[int, Callable[[list[Stored]], None]] = {
    4: _mark_the_endings,
    5: _complete_the_openings,
    6: _nothing_to_rewrite,
    7: _nothing_to_rewrite,
}


def rewritten(found_format: int, outline: dict[int, str]) -> dict[int, str]:
    """`outline` is every fact but the sheets' entries, in order, each under some key. Returns those that change."""
    steps = [_TO_FORMAT[number] for number in range(found_format + 1, FORMAT + 1)]
    if not steps:
        return {}
    facts = {key: json.loads(text) for key, text in outline.items()}
    for step in steps:
        step(list(facts.values()))
    changed = {key: fact for key, fact in facts.items() if fact != json.loads(outline[key])}
    return {key: json.dumps(fact, ensure_ascii=False, separators=(",", ":")) for key, fact in changed.items()}
