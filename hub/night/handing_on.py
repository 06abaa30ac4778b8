"""All that passes from one night's money to the next."""

from hub.night import winnings
from hub.night.night import Night

# The fields of `Stakes` that belong to the house, and so stay as they are when another game is chosen.
NOT_PART_OF_A_GAME = ("currency", "carried_in", "next_host", "goal", "donations")


def handed_on(before: Night) -> dict[str, object]:
    """The fields of `Stakes` with which the night after this one begins, whatever game that is."""
    stakes = before.stakes
    carried = stakes.carried_in if stakes.fees_go == "cause" else winnings.accounts(before).handed_on
    return {"carried_in": carried, "next_host": None, "donations": 0}
