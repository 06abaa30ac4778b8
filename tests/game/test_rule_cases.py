import json
import os
from pathlib import Path

import pytest

from bunco.score import score
from tests.helpers.pencil import play, terms
from tests.helpers.places import DATA

FILE = Path(os.environ.get("BUNCO_RULE_CASES") or DATA / "rule-cases.jsonl")
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


@pytest.mark.parametrize("case", CASES, ids=[f"line{number + 1}" for number in range(len(CASES))])
def test_a_round_comes_out_as_the_rules_say(case):
    round_terms = terms(case["preset"], case["target"], case["head"], case["first"], **case["options"])
    result = score(round_terms, play(round_terms, *case["entries"]))
    for field in ("us", "them", "winner", "roller", "dice"):
        assert getattr(result, field) == case[field], field
    assert list(result.buncos) == case["buncos"]
