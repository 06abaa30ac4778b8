"""All that passes from one night's money to the next."""

from bunco.money import NOTHING
from hub.night import winnings
from hub.night.night import Night

# The fields of `Stakes` that belong to the house, and so stay as they are when another game is chosen.
NOT_PART_OF_A_GAME = ("currency", "carried_in", "saved", "spent", "added", "next_host", "goal", "donations")


def handed_on(before: Night) -> dict[str, object]:
    """The fields of `Stakes` with which the night after this one begins, whatever game that is."""
    stakes, books = before.stakes, winnings.accounts(before)
    for_a_cause = stakes.for_a_cause  # then what was to come out of the savings waits for a club night
    return {
        "carried_in": books.handed_on,
        "saved": books.saved,
        "spent": stakes.spent if for_a_cause else NOTHING,
        "added": stakes.added if for_a_cause else NOTHING,
        "next_host": None,
        "donations": NOTHING,
    }
