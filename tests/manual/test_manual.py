"""The manual says what the code does."""

import re

import pytest

from tests.helpers.places import ROOT
from tests.helpers.programs import run
from tools import examples, page_constants, stage_table

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/*.md")]
MANUAL = "".join(path.read_text(encoding="utf-8") for path in PAGES)
COMMANDS = ["bunco-hub", "bunco-table", "bunco-table read", "bunco-table watch", "bunco-demo", "bunco-install"]
OPTION = r"--[a-z-]+"


def test_the_protocol_examples_are_what_a_table_and_a_hub_say():
    made, pages = examples.examples(), [path.read_text(encoding="utf-8") for path in examples.PAGES]
    assert [examples.filled(page, made) for page in pages] == pages, "run `python -m tools.examples`"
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


def explained_options(command):
    """Those that begin a row, with a meaning at its end, in a table that is headed by the command."""
    (rows,) = re.findall(rf"(?m)^\| `{command}` .*\| Meaning \|\n\|[- |]+\n((?:\|.*\n)+)", MANUAL)
    cells = [row.split("|")[1:-1] for row in rows.splitlines()]
    return {option for first, *_, meaning in cells if meaning.strip() for option in re.findall(OPTION, first)}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_explained(command):
    options = set(re.findall(OPTION, run(*command.split(), "--help").stdout)) - {"--help", "--version"}
    assert explained_options(command) == options


def test_the_table_of_stages_is_the_hubs():
    page = stage_table.PAGE.read_text(encoding="utf-8")
    assert stage_table.tables() in page, "run `python -m tools.stage_table`"


def test_the_pages_have_the_hubs_limits():
    made = page_constants.FILE.read_text(encoding="utf-8")
    assert made == page_constants.script(), "run `python -m tools.page_constants`"


@pytest.mark.parametrize("folder", ["hub", "tests"])
def test_the_map_has_every_folder(folder):
    packages = {f"{folder}/{path.parent.name}/" for path in ROOT.glob(f"{folder}/*/__init__.py")}
    assert packages and [package for package in packages if f"`{package}`" not in MANUAL] == []
