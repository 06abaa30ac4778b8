"""The roll-offs and the prizes, as far as the ceremony has got."""

from bunco.prizes import RollOff, Throws
from hub.commands import ceremony, club
from hub.night.night import Night
from hub.web.feed import View
from hub.web.views.parts import Parts


def view(parts: Parts, secret: bool = False) -> View | None:
    """With `secret`, also the winners that the room has not seen yet."""
    if parts.night.phase != "prizes":
        return None
    return parts.kept(("prizes", secret), parts.edition, lambda: _ceremony(parts, secret))


def _roll_off(night: Night, tie: RollOff, thrown: Throws) -> View:
    players = [
        {"name": night.name(id_, short=True), "dice": thrown.get((tie.kind, id_), ()), "due": tie.due[:1] == [id_]}
        for id_ in tie.players
    ]
    return {"prize": tie.prize, "players": players}


def _kitty(night: Night) -> View | None:
    stakes = night.stakes
    handed_on = ceremony.accounts(night).handed_on if stakes.fees_go == "kitty" else 0
    return {"amount": f"{stakes.currency}{handed_on:,}", "to": night.name(club.next_host(night))} if handed_on else None


def _ceremony(parts: Parts, secret: bool) -> View:
    night, stakes, revealed = parts.night, parts.night.stakes, parts.night.ceremony.revealed
    awards, thrown, prizes = ceremony.awards(night), ceremony.throws(night), list[View]()
    ready = revealed is not None and not awards.open
    for at, (prize, worth) in enumerate(zip(stakes.prizes, ceremony.worths(night), strict=True)):
        shown = ready and len(stakes.prizes) - at <= (revealed or 0)
        winner = awards.winners[at] if shown or (secret and ready) else None
        card = parts.cards().get(winner) if winner else None
        prizes.append(
            {
                "kind": prize.kind,
                "name": prize.name,
                "worth": prize.gift or (f"{stakes.currency}{worth:,}" if worth else ""),
                "shown": shown,
                "id": winner,
                "winner": night.name(winner),
                "wins": card and card.wins,
                "buncos": card and len(card.buncos),
            }
        )
    return {
        "revealed": revealed,
        "prizes": prizes,
        "roll_offs": [] if revealed is None else [_roll_off(night, tie, thrown) for tie in awards.roll_offs],
        "tied": awards.open is not None,
        "thrown": len(night.ceremony.throws),
        "summons": ceremony.summons(night),
        "kitty": _kitty(night),
    }
