"""What the host's console and her summary are told."""

from bunco.rules import preset_of
from hub.commands import ceremony, club, referee
from hub.web.feed import View
from hub.web.views import prizes
from hub.web.views.parts import Parts


def _players(parts: Parts) -> list[View]:
    night = parts.night
    return [
        {**dict(player), "label": night.name(id_), "table": night.places.get(id_, (None,))[0]}
        for id_, player in night.players.items()
        if not player.retired
    ]


def guests(parts: Parts) -> View:
    """For a volunteer at the door, who needs no birthdays."""
    night = parts.night
    listed = [
        {key: player[key] for key in ("id", "name", "label", "present", "paid", "table")} for player in _players(parts)
    ]
    return {"look": night.look, "fee": night.stakes.fee > 0, "started": night.started > 0, "guests": listed}


def _setup(parts: Parts) -> View:
    night = parts.night
    return {
        "rules": night.rules,
        "preset": night.preset,
        "own_rules": preset_of(night.rules) != night.preset,
        "stakes": night.stakes,
        "worths": ceremony.worths(night),
        "look": night.look,
        "day": night.day,
        "rota": club.hosts(night),
        "next_host": club.next_host(night),
    }


def _unsettled(parts: Parts) -> list[View]:
    """Rounds that people have moved on from, and that have no winner or have got another."""
    over = (table for tables in parts.night.rounds for table in tables if table.finished)
    return [
        {"round": table.round, "number": table.number, "winner": table.outcome.winner}
        for table in over
        if not table.outcome.winner or table.overturned
    ]


def _devices(parts: Parts) -> list[View]:
    night = parts.night
    return [
        {
            "name": device,
            "number": number,
            "spare": night.table_of(device) is None,
            "connected": condition is not None,
            "troubles": condition.troubles if condition else (),
            "practice": condition and condition.practice,
        }
        for device, number in night.numbers.items()
        if device in parts.hub.pairings.passwords
        for condition in [parts.room.devices.condition(device)]
    ]


def console(parts: Parts) -> View:
    night, devices = parts.night, parts.room.devices
    return {
        "now": parts.now(),
        "take_back": referee.can_take_back(night),
        "cut_short": night.cut_short,
        "begun_today": parts.room.begun_today,
        "finished": bool(night.tables) and night.tables[0].finished,
        "table_counts": [len(tables) for tables in night.rounds],
        "setup": parts.kept("setup", night.shape, lambda: _setup(parts)),
        "players": parts.kept("players", night.shape, lambda: _players(parts)),
        "devices": parts.kept(
            "devices", (night.shape, devices.edition, len(parts.hub.pairings.passwords)), lambda: _devices(parts)
        ),
        "unsettled": parts.kept("unsettled", (parts.edition, night.amended), lambda: _unsettled(parts)),
        "can_move_again": parts.kept("again", parts.edition, lambda: bool(referee.move_again(night, night.round))),
        "troubles": parts.hub.troubles,
        "prizes": prizes.view(parts, secret=True),
        "kitty": parts.kept("kitty", parts.edition, lambda: _kitty(parts)) if night.phase == "prizes" else None,
        "cause": parts.cause(),
        **parts.tables(),
    }


def _kitty(parts: Parts) -> View:
    night = parts.night
    owing = [night.name(id_) for id_ in parts.cards() if night.stakes.fee and not night.players[id_].paid]
    return {**ceremony.accounts(night)._asdict(), "owing": owing}


def summary(parts: Parts) -> View:
    """It is made to be shared, so it names nobody who owes."""
    night, cards = parts.night, parts.cards()
    return {
        "look": night.look if night is parts.room.night else night.look.model_copy(update={"logo": None}),
        "day": night.day,
        "rounds": max((number for card in cards.values() for number in card.rounds), default=0),
        "prizes": prizes.view(parts, secret=True),
        "cause": parts.cause(),
        "standings": parts.standings(short=False),
        "cards": {id_: card.rounds for id_, card in cards.items()},
        "clothespin": parts.holder(),
    }
