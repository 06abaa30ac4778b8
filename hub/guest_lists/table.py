"""A list in columns, with the host's word on what each holds."""

import re
from collections.abc import Sequence
from typing import cast

from typing_extensions import TypedDict

from bunco import contacts
from hub.guest_lists import columns
from hub.guest_lists.asking import Asker, Guess, digest
from hub.guest_lists.columns import NAME_ROLES, REPEATABLE_ROLES, ROLE_WORDS, Columns, Role
from hub.guest_lists.sheets import Row, Sheet

SAMPLE_CELLS = 3
LONGEST_SAMPLE = 60


class Column(TypedDict):
    key: str
    sheet: str
    role: Role
    heading: str
    cells: list[str]  # the first few, for the host to check the role by


class Table:
    def __init__(self, sheet: Sheet, guessed: Columns, asker: Asker) -> None:
        start = 0 if guessed.heading_at is None else guessed.heading_at + 1
        self.title = sheet.title
        self.heading_row = sheet.rows[start - 1] if start else None
        self.above = sheet.rows[: max(0, start - 1)]
        self.rows = sheet.rows[start:]
        self._top = self.heading_row or sheet.rows[0]
        width = max(len(row.cells) for row in (self._top, *self.rows))
        self.roles = self._settled([guessed.roles[at] if at < len(guessed.roles) else "" for at in range(width)], asker)
        self._with_role = {role: [at for at, each in enumerate(self.roles) if each == role] for role in ROLE_WORDS}

    def _key(self, at: int) -> str:
        return digest("column", at, self._top.cell(at))

    def _settled(self, roles: list[Role], asker: Asker) -> list[Role]:
        for at, role in enumerate(roles):
            cells = [row.cell(at) for row in self.rows]
            if role == "companions" and {"order", "number"} & set(roles) and columns.are_ticks(cells):
                roles[at] = ""  # a ticket site's mark on those who did not buy their own
            elif not role and not columns.is_beside_the_point(self.heading(at)):
                told = columns.by_telling_cells(cells)
                roles[at] = "" if told in roles else told
        self._ask_about_other_people(roles, asker)
        answers = [asker.answer_to(self._key(at)) for at in range(len(roles))]
        taken = set(answers) - set(REPEATABLE_ROLES)
        return [
            answer if answer in ROLE_WORDS else "" if role in taken else role
            for role, answer in zip(roles, cast(list[Role], answers), strict=True)
        ]

    def _ask_about_other_people(self, roles: list[Role], asker: Asker) -> None:
        """A ticket site's rows are tickets. On any other list, a column of names is never passed over in silence."""
        if {"order", "number"} & set(roles):
            return
        are_numbered_from_two = bool(re.search(r"(?<!\d)2$", self.heading(_first_of_names(roles))))
        for at, role in enumerate(roles):
            if not role and columns.holds_whole_names(self.heading(at), [row.cell(at) for row in self.rows]):
                words = f'Is "{self.heading(at)}" a column of guests too?'
                guess = Guess(are_numbered_from_two and at < _first_of_names(roles), sure=False)
                if asker.either(digest("people", self._key(at)), words, ("Yes, add them", "No"), guess):
                    roles[at] = "companions"

    def heading(self, at: int) -> str:
        heading = " ".join(self.heading_row.cell(at).split()) if self.heading_row else ""
        return contacts.masked(heading)[:LONGEST_SAMPLE] or f"Column {at + 1}"

    def with_role(self, *roles: Role) -> list[int]:
        return [at for role in roles for at in self._with_role[role]]

    def cell(self, row: Row, role: Role) -> str:
        found = self._with_role[role]
        return row.cell(found[0]) if found else ""

    def described(self) -> list[Column]:
        found: list[Column] = [
            {
                "key": self._key(at),
                "sheet": self.title,
                "role": role,
                "heading": self.heading(at),
                "cells": _samples(self.rows[: columns.SAMPLED_ROWS], at),
            }
            for at, role in enumerate(self.roles)
        ]
        return [column for column in found if column["cells"] or column["role"]]


def _first_of_names(roles: Sequence[Role]) -> int:
    return next((at for at, role in enumerate(roles) if role in NAME_ROLES), 0)


def _samples(rows: Sequence[Row], at: int) -> list[str]:
    distinct = [cell for cell in dict.fromkeys(row.cell(at) for row in rows) if cell]
    return [contacts.masked(cell)[:LONGEST_SAMPLE] for cell in distinct[:SAMPLE_CELLS]]
