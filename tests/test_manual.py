"""The manual says what the code does."""

import re

import pytest

from tests import examples
from tests.helpers.places import ROOT
from tests.helpers.programs import run

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/*.md")]
MANUAL = "".join(path.read_text(encoding="utf-8") for path in PAGES)


def test_the_protocol_examples_are_what_a_table_and_a_hub_say():
    made, pages = examples.examples(), [path.read_text(encoding="utf-8") for path in examples.PAGES]
    assert [examples.filled(page, made) for page in pages] == pages, "run `python -m tests.examples`"
    assert sorted(re.findall(r"<!-- made: (\w+)", "".join(pages))) == sorted(made)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, section = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if section:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert section in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], link


def test_every_source_file_that_is_named_exists():
    named = set(re.findall(r"`([\w/-]+\.(?:py|js|sh|scad))\b", MANUAL))
    assert len(named) > 10
    folders = [ROOT, *(path.parent for path in ROOT.glob("*/__init__.py")), ROOT / "hardware/models"]
    assert [name for name in named if not any((folder / name).exists() for folder in folders)] == []


@pytest.mark.parametrize("line", ["bunco-hub", "bunco-table", "bunco-table watch", "bunco-demo", "bunco-install"])
def test_every_option_is_explained(line):
    options = set(re.findall(r"--[a-z-]+", run(*line.split(), "--help").stdout)) - {"--help", "--version"}
    assert options and [option for option in options if option not in MANUAL] == []
