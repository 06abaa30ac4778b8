"""People arriving and leaving, and the seats that follow from it."""

from bunco.players import MAX_PLAYERS, Player, tidy_name
from bunco.rotation import Seating, fill
from hub import facts
from hub.facts import Fact
from hub.night import Night
from plumbing import TroubleError


def add(night: Night, typed: str) -> list[Fact]:
    """Add one player for each line that is not blank."""
    lines = [line for line in typed.splitlines() if line.strip("\ufeff\u200b").strip()]
    if not lines:
        raise TroubleError("Type at least one name.")
    if len(night.players) + len(lines) > MAX_PLAYERS:
        raise TroubleError(f"A night can have {MAX_PLAYERS} players at most.")
    try:
        names = [tidy_name(line) for line in lines]
    except ValueError as error:
        raise TroubleError(str(error)) from None
    return set_players(
        night, [Player(id=number, name=name) for number, name in enumerate(names, len(night.players) + 1)]
    )


def change(night: Night, player: Player) -> list[Fact]:
    if player.id not in night.players:
        raise TroubleError(f"{player.name} is not on the list.")
    return set_players(night, [player])


def set_players(night: Night, changed: list[Player]) -> list[Fact]:
    players = night.players | {player.id: player for player in changed}
    names: set[str] = set()
    for player in players.values():
        if player.name.casefold() in names:
            raise TroubleError(f"There would be two called {player.name}. Add an initial to tell them apart.")
        names.add(player.name.casefold())
    present = [player.id for player in players.values() if player.present]
    if night.phase == "seating":
        seating = fill(night.seating if night.started else (), present, night.partnerships())
    else:
        seating = night.seating if night.phase == "prizes" else _in_mid_round(night, present)
    return [facts.PlayersSet(players=tuple(changed)), facts.Seated(round=night.round, seating=seating)]


def _in_mid_round(night: Night, present: list[int]) -> Seating:
    """At tables still playing, leavers become ghosts and newcomers take ghosts' seats. Nobody else moves."""
    here = set(present)
    waiting = (player for player in present if player not in night.places)
    return tuple(
        table.seats
        if table.winner
        else tuple(sitter if sitter in here else next(waiting, None) for sitter in table.seats)
        for table in night.tables
    )
