"""What the host chooses before play, and what one night hands on to the next."""

from datetime import date

from bunco.model import new_token
from bunco.rotation import Partnerships, fill
from bunco.rules import PRESETS, Preset, Rules
from bunco.stakes import PRESET_STAKES, Stakes
from hub import ceremony, facts
from hub.facts import Fact
from hub.look import Look
from hub.night import Night
from plumbing import TroubleError


def first_night() -> list[Fact]:
    return [facts.Opened(night=new_token(), rules=PRESETS["club"])]


def next_night(before: Night) -> list[Fact]:
    """It has the last one's rules, prizes, tables and kitty. Whoever came is expected again, and has yet to pay."""
    came, stakes = before.cards, before.stakes
    players = [
        player.model_copy(update={"present": player.id in came, "paid": False}) for player in before.players.values()
    ]
    carried = ceremony.accounts(before).handed_on if stakes.fees_go == "kitty" else 0
    return [
        facts.Opened(night=new_token(), rules=before.rules),
        facts.StakesChosen(stakes=stakes.model_copy(update={"carried_in": carried, "next_host": None, "donations": 0})),
        facts.Dressed(look=before.look),
        facts.PlayersSet(players=tuple(players)),
        facts.Numbered(devices=before.numbers),
        facts.Seated(round=1, seating=fill((), list(came), Partnerships())),
    ]


def new_night(night: Night, /, id: str) -> list[Fact]:
    return next_night(night) if id == night.id and night.phase == "prizes" else []


def choose_preset(night: Night, /, preset: Preset) -> list[Fact]:
    kept = night.stakes.model_dump(include={"currency", "carried_in", "next_host", "goal", "donations"})
    return [
        facts.RulesChosen(rules=PRESETS[preset]),
        facts.StakesChosen(stakes=PRESET_STAKES[preset].model_copy(update=kept)),
    ]


# Each of these takes only what has changed, so that two quick changes, or two phones, do not undo each other.


def change_rules(night: Night, /, **changes: object) -> list[Fact]:
    return [facts.RulesChosen(rules=Rules.model_validate(dict(night.rules) | changes))]


def change_stakes(night: Night, /, **changes: object) -> list[Fact]:
    stakes = Stakes.model_validate(dict(night.stakes) | changes)
    if stakes.next_host is not None and stakes.next_host not in night.players:
        raise TroubleError("The next host must be on the list of players.")
    return [facts.StakesChosen(stakes=stakes)]


def change_look(night: Night, /, **changes: object) -> list[Fact]:
    return [facts.Dressed(look=Look.model_validate(dict(night.look) | changes))]


def set_day(night: Night, /, day: date) -> list[Fact]:
    return [] if day == night.day else [facts.Dated(day=day)]
