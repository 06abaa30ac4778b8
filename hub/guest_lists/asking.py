"""What the host is asked about a list. Every question has a guess, so a list can be read before she answers."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

from typing_extensions import TypedDict

from bunco import contacts

YES, NO = "yes", "no"
LONGEST_VALUE = 80


def digest(*parts: object) -> str:
    """Stands for some words without holding them."""
    return blake2b(repr(parts).casefold().encode(errors="replace"), digest_size=6).hexdigest()


class Guess(NamedTuple):
    yes: bool
    sure: bool = True


class Value(TypedDict):
    key: str
    words: str
    rows: int
    yes: bool
    sure: bool


class Sorting(TypedDict):
    """Which of some values mean yes?"""

    words: str
    values: list[Value]


class Either(TypedDict):
    key: str
    words: str
    if_yes: str
    if_no: str
    yes: bool
    sure: bool


class Asker:
    """Gives the host's answer where there is one and the guess otherwise, and collects the questions."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.used: dict[str, str] = {}  # those of her answers that bear on this list
        self.sortings: list[Sorting] = []
        self.eithers: list[Either] = []
        self.notes: list[str] = []

    def answer_to(self, key: str) -> str | None:
        if key in self._answers:
            self.used[key] = self._answers[key]
        return self._answers.get(key)

    def _settled(self, key: str, guess: Guess) -> Guess:
        answer = self.answer_to(key)
        return guess if answer is None else Guess(answer == YES)

    def either(self, key: str, words: str, options: tuple[str, str], guess: Guess) -> bool:
        yes, sure = self._settled(key, guess)
        if_yes, if_no = options
        self.eithers.append({"key": key, "words": words, "if_yes": if_yes, "if_no": if_no, "yes": yes, "sure": sure})
        return yes

    def sort(self, words: str, cells: Iterable[str], guess: Callable[[str], Guess]) -> dict[str, bool]:
        """What each distinct cell means. Those that differ only in capitals, spaces or an address are one value."""
        values: dict[str, Value] = {}
        meanings = {}
        for cell, rows in Counter(cells).items():
            shown = " ".join(contacts.masked(cell).split())[:LONGEST_VALUE]
            key = digest(words, shown)
            yes, sure = self._settled(key, guess(cell))
            value = values.setdefault(key, {"key": key, "words": shown, "rows": 0, "yes": yes, "sure": sure})
            value["rows"] += rows
            meanings[cell] = value["yes"]
        if values:
            self.sortings.append({"words": words, "values": list(values.values())})
        return meanings

    def assumptions(self) -> list[str]:
        """Each guess that the host has yet to confirm, in words."""
        sorted_ = [
            f'{sorting["words"]} For "{value["words"]}", {YES if value["yes"] else NO} was assumed.'
            for sorting in self.sortings
            for value in sorting["values"]
            if not value["sure"]
        ]
        chosen = [
            f'{either["words"]} "{either["if_yes"] if either["yes"] else either["if_no"]}" was assumed.'
            for either in self.eithers
            if not either["sure"]
        ]
        return [*self.notes, *sorted_, *chosen]
