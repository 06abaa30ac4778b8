"""What the host chooses before play, and what one night hands on to the next."""

from datetime import date

from pydantic import TypeAdapter

from bunco.model import new_token
from bunco.players import Player, without_ticket
from bunco.rota import Rota, month_of
from bunco.rotation import Partnerships, fill
from bunco.rules import PRESETS, Preset, Rules
from bunco.stakes import PRESET_STAKES, Prize, Stakes
from hub.commands import prize_list
from hub.night import club, facts
from hub.night.counted_ceremony import ceremony_of
from hub.night.facts import Fact
from hub.night.handing_on import NOT_PART_OF_A_GAME, handed_on
from hub.night.look import Look
from hub.night.night import Night
from hub.tracking import derived
from plumbing import TroubleError

_PRIZES = TypeAdapter(list[Prize])


def first_night() -> list[Fact]:
    return [facts.Opened(night=new_token(), rules=PRESETS["club"], stakes=PRESET_STAKES["club"], look=Look())]


def next_night(before: Night, id_: str | None = None) -> list[Fact]:
    """It has the last one's rules, prizes, tables, rota and kitty."""
    players = players_handed_on(before)
    expected = [player.id for player in players if player.present]
    inherited: list[Fact] = [
        facts.RotaSet(rota=_rota_handed_on(before)),
        facts.PlayersSet(players=tuple(players)),
        facts.Numbered(devices=dict(before.numbers)),
        facts.Seated(round=1, seating=fill((), expected, Partnerships())),
    ]
    if before.chosen:
        inherited.append(facts.PresetChosen(preset=before.preset, others=other_games(before)))
    opened = facts.Opened(
        night=id_ or new_token(),
        rules=before.rules,
        stakes=stakes_handed_on(before),
        look=before.look,
        ids_used=before.ids_used,
        inherited=len(inherited),
    )
    return [opened, *inherited]


@derived
def players_handed_on(before: Night) -> list[Player]:
    """The members who came are expected again, and have yet to pay. A fundraiser's guests are not kept."""
    came, for_a_cause = before.cards, before.stakes.for_a_cause
    return [
        without_ticket(player).model_copy(update={"present": player.id in came and player.member})
        for player in before.players.values()
        if not (for_a_cause and player.listed_as and not player.member and before.is_newcomer(player.id))
    ]


@derived
def stakes_handed_on(before: Night) -> Stakes:
    return _with_the_games_own_prizes(before).model_copy(update=handed_on(before))


def _rota_handed_on(before: Night) -> Rota | None:
    if before.rota and before.day and not before.rota.ended:
        return Rota(first_month=month_of(before.day), hosts=tuple(club.hosts(before)))
    return before.rota


def leave_behind(night: Night, /, today: date) -> list[Fact]:
    """Only the host's phone knows that days have passed. If she has played on since, that holds for the day."""
    played_on_today = night.left_behind_on is not None and abs((today - night.left_behind_on).days) <= 1
    return [] if night.is_closed or played_on_today or not night.rounds_played else [facts.LeftBehind(on=today)]


def choose_preset(night: Night, /, preset: Preset) -> list[Fact]:
    """Each comes back as the house last played it. Once a prize has been announced, its prizes wait for next time."""
    if preset == night.preset:
        return []
    others = other_games(night) | {night.preset: (night.rules, _with_the_games_own_prizes(night))}
    rules, stakes = others.pop(preset, (PRESETS[preset], PRESET_STAKES[preset]))
    kept = {name: getattr(night.stakes, name) for name in NOT_PART_OF_A_GAME}
    if ceremony_of(night).announcements:
        others[preset] = rules, stakes
        kept["prizes"] = night.stakes.prizes
    return [
        facts.PresetChosen(preset=preset, others=others),
        facts.RulesChosen(rules=rules),
        facts.StakesChosen(stakes=stakes.model_copy(update=kept)),
    ]


def other_games(night: Night) -> dict[Preset, tuple[Rules, Stakes]]:
    kept = night.chosen.others if night.chosen else {}
    return {preset: game for preset, game in kept.items() if preset != night.preset}


def _with_the_games_own_prizes(night: Night) -> Stakes:
    """Tonight's are another game's, if this one was chosen during the ceremony."""
    waiting = night.chosen.others.get(night.preset) if night.chosen else None
    return night.stakes.model_copy(update={"prizes": waiting[1].prizes}) if waiting else night.stakes


def usual_rules(night: Night, /) -> list[Fact]:
    """The chosen game without the house's own rules. How long it is played for stays, and so does the money."""
    return [facts.RulesChosen(rules=PRESETS[night.preset].model_copy(update={"length": night.rules.length}))]


# Each of these takes only what has changed, so that two quick changes, or two phones, do not undo each other.


def change_rules(night: Night, /, **changes: object) -> list[Fact]:
    return [facts.RulesChosen(rules=Rules.model_validate(dict(night.rules) | changes))]


def change_stakes(night: Night, /, **changes: object) -> list[Fact]:
    if "prizes" in changes:
        changes["prizes"] = prize_list.identified(night, _PRIZES.validate_python(changes["prizes"]))
    stakes = Stakes.model_validate(dict(night.stakes) | changes)
    if stakes.held_back > stakes.fee and "held_back" in changes:
        raise TroubleError("No more can be held back than each player pays.")
    if stakes.next_host is not None and stakes.next_host not in night.players:
        raise TroubleError("The next host must be on the list of players.")
    return [facts.StakesChosen(stakes=stakes)]


def change_look(night: Night, /, **changes: object) -> list[Fact]:
    return [facts.Dressed(look=Look.model_validate(dict(night.look) | changes))]


def set_day(night: Night, /, day: date) -> list[Fact]:
    return [] if day == night.day else [facts.Dated(day=day)]
