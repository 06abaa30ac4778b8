"""Scores a round by hand, for tests of the game."""

from bunco.rules import PRESETS, Rules
from bunco.score import Terms, score
from bunco.sheet import Bell


def rules(preset="classic", **options):
    return Rules(**PRESETS[preset].model_dump() | options)


def terms(preset="classic", target=1, head=False, first=1, **options):
    return Terms(rules=rules(preset, **options), target=target, head=head, first=first)


def play(terms, *throws):
    """The sheet after some throws, each a list of dice or "bell"."""
    sheet = []
    for throw in throws:
        if entry := Bell() if throw == "bell" else score(terms, sheet).roll(throw):
            sheet.append(entry)
    return sheet
