"""The automatic backups, as the host chooses among them."""

from datetime import date

from typing_extensions import TypedDict

from hub.store.automatic import Kept


class AutomaticBackup(TypedDict):
    """It is told by how far its latest night had got, because a hub does not know the time."""

    number: int
    day: date | None
    players: int
    rounds: int
    ended: bool


class AutomaticBackupsView(TypedDict):
    backups: list[AutomaticBackup]  # newest first


def automatic_backups(kept: list[Kept]) -> AutomaticBackupsView:
    return {
        "backups": [
            {"number": number, "day": label.day, "players": label.players, "rounds": label.rounds, "ended": label.ended}
            for number, label, _ in kept
        ]
    }
