"""Writes the table of a night's stages into the architecture page: `uv run python -m tools.stage_table`."""

import re
from pathlib import Path

from hub.night.stages import PHASES, TABLE, Act, Stage

PAGE = Path(__file__).parents[1] / "docs" / "architecture.md"


def _name(stage: Stage) -> str:
    return stage.name.replace("_", " ").capitalize()


def _during(act: Act) -> str:
    allowed = [_name(stage) for stage in Stage if stage in TABLE[act].during]
    barred = [_name(stage) for stage in Stage if stage not in TABLE[act].during]
    return f"Any but {', '.join(barred)}" if len(barred) <= 2 else ", ".join(allowed)


def tables() -> str:
    lines = ["| Stage | Phase | Meaning |", "| --- | --- | --- |"]
    lines += [f"| {_name(stage)} | {PHASES[stage]} | {stage.value} |" for stage in Stage]
    lines += ["", "| To | The stage must be | It leads to |", "| --- | --- | --- |"]
    for act, row in TABLE.items():
        lines.append(f"| {act.value} | {_during(act)} | {_name(row.leads_to) if row.leads_to else ''} |")
    return "\n".join(lines)


def filled(page: str) -> str:
    return re.sub(r"(?s)(<!-- stages -->\n).*?(<!-- end -->)", lambda at: f"{at[1]}{tables()}\n{at[2]}", page)


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
