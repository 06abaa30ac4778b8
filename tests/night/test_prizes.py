"""The end of the night: who takes what, which ties are rolled off, and where the money goes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco.accounts import accounts_of
from bunco.cards import Bunco, Card
from bunco.prizes import Judge, merits
from bunco.stakes import PRESET_STAKES, Prize, Stakes
from bunco.worths import amounts
from plumbing import TroubleError

CLUB = PRESET_STAKES["club"]


def night_of(*wins, rounds=6):
    return {player: Card({n: n < won for n in range(rounds)}, counted=rounds) for player, won in enumerate(wins)}


def prizes(*kinds, **more):
    return Stakes(prizes=[Prize(kind=kind, name=kind) for kind in kinds], **more)


def award(stakes, cards, dice=None):
    return Judge(stakes, lambda prize: merits(prize.kind, cards), lambda _tie: dice or {}).around({})


def alone(awards):
    return [next(iter(takers), None) for takers in awards.winners.values()]


def winners(stakes, cards):
    return alone(award(stakes, cards))


def rolled(stakes, cards, *pips):
    """Throw these dice for whoever is due. Returns who threw, and the awards."""
    dice, throwers = {}, []
    for each in pips:
        throwers.append(award(stakes, cards, dice).open.due[0])
        dice.setdefault(throwers[-1], []).append(each)
    return throwers, award(stakes, cards, dice)


def test_the_highest_die_takes_the_prize_and_equal_throws_are_repeated_among_those_alone():
    throwers, awards = rolled(prizes("wins", "wins", "wins"), night_of(5, 5, 5, 5, 5, 1), 4, 6, 4, 2, 2, 3, 3, 1, 5)
    assert throwers == [0, 1, 2, 3, 4, 0, 2, 0, 2], "3 and 4 are level too, but for no prize"
    assert (alone(awards), awards.open) == ([1, 2, 0], None)


def test_a_tie_that_decides_no_prize_is_not_rolled_off():
    awards = award(prizes(*["wins"] * 4, "booby"), night_of(6, 5, 4, 3, 2, 2, 2, 0))
    assert (alone(awards), awards.roll_offs) == ([0, 1, 2, 3, 7], [])


def test_the_booby_is_only_for_those_who_played_every_round():
    cards = night_of(4, 2, 3) | {9: Card({5: False}, counted=1)}
    assert winners(prizes("booby"), cards) == [1]


def test_with_one_prize_each_the_next_player_moves_up():
    cards = night_of(5, 4, 1)
    cards[0].buncos, cards[2].buncos = [Bunco(1, 1, 0), Bunco(3, 9, 0)], [Bunco(2, 5, 2)]
    cards[0].triples = 1
    kinds = ("wins", "buncos", "triples")
    assert winners(prizes(*kinds), cards) == [0, 0, 0]
    assert winners(prizes(*kinds, one_each=True), cards) == [0, 2, None]


def test_every_other_figure_on_the_cards():
    cards = night_of(5, 4, 1, 2)
    cards[0].triples, cards[1].wipeouts, cards[3].points = 2, 1, 90
    stakes = prizes("losses", "triples", "wipeouts", "points", "wipeouts")
    assert winners(stakes, cards) == [2, 0, 1, 3, None]


def test_twelve_players_make_the_clubs_usual_amounts_and_a_kitty_scales_them():
    assert amounts(CLUB, 12) == [40, 35, 20, 15, 5, 5]
    assert amounts(CLUB.model_copy(update={"carried_in": 110}), 16) == [37, 32, 18, 14, 5, 4]


@given(st.integers(1, 5000), st.lists(st.tuples(st.integers(1, 50), st.none() | st.integers(0, 40)), max_size=8))
def test_the_amounts_add_up_to_the_kitty_exactly(carried_in, listed):
    chosen = [Prize(kind="wins", name="A", share=share, amount=amount) for share, amount in [(1, None), *listed]]
    worths = amounts(Stakes(carried_in=carried_in, prizes=chosen), 12)
    assert sum(worths) == max(carried_in, sum(prize.amount or 0 for prize in chosen))
    assert all(prize.amount in (None, worth) for prize, worth in zip(chosen, worths, strict=True))


@given(st.integers(0, 300), st.integers(0, 30), st.integers(0, 300))
def test_the_kitty_always_adds_up(carried_in, paid, cost):
    line = accounts_of(Stakes(fee=10, carried_in=carried_in), paid, cost)
    assert line.carried_in + line.fees + line.host_added == line.prizes + line.handed_on
    assert line.handed_on >= 10 * paid


def finish(kit, pis=0):
    tables = kit.seat(4, pis)
    kit.do("change_stakes", prizes=[{"kind": "wins", "name": "First"}, {"kind": "door", "name": "Door"}])
    kit.do("last_round", round=1)
    kit.play_round("us")
    return tables


def test_a_roll_off_is_thrown_at_the_head_table_and_only_once_the_host_begins_it(kit):
    (head,) = finish(kit, pis=1)
    head.throw([6], rest_s=1.2)
    assert kit.night.ceremony.throws == ()
    kit.wait(5)
    kit.ring()
    assert head.station.table.briefing.summons.name == "Linda"
    head.throw([4], [4], [2])
    head.switch_off()
    head.switch_on()
    kit.settle(0.1)
    head.throw([5])
    kit.settle(0.1)
    assert [pips for *_, pips in kit.night.ceremony.throws] == [4, 4, 2, 5]
    assert kit.console["prizes"]["prizes"][0]["winner"] == "Rosa"


def test_a_typed_roll_off_die_counts_once_and_can_be_taken_back(kit):
    finish(kit)
    kit.do("reveal", count=0)
    with pytest.raises(TroubleError, match="Linda must roll off first"):
        kit.do("reveal", count=1)
    summons = kit.console["prizes"]["summons"].id
    for _ in range(2):
        kit.do("roll_off", summons_id=summons, pips=6)
    assert [(die.player, die.pips) for die in kit.night.ceremony.throws] == [(1, 6)]
    for _ in range(2):
        kit.do("undo_roll_off", thrown=1)
    kit.do("roll_off", summons_id=summons, pips=6)
    assert kit.night.ceremony.throws == ()


def test_the_room_sees_each_winner_only_when_she_is_revealed_and_a_restart_keeps_the_draw(kit):
    finish(kit)
    kit.do("reveal", count=0)
    for pips in (2, 3):
        kit.do("roll_off", summons_id=kit.console["prizes"]["summons"].id, pips=pips)
    drawn = kit.console["prizes"]["prizes"][1]["winner"]
    assert [prize["winner"] for prize in kit.board["prizes"]["prizes"]] == [None, None]
    kit.stop_hub()
    kit.start_hub()
    kit.wait(5)
    kit.ring()
    kit.ring()
    assert [prize["winner"] for prize in kit.board["prizes"]["prizes"]] == [None, drawn]
    kit.do("draw_again", player=kit.console["prizes"]["prizes"][1]["id"])
    assert kit.board["prizes"]["prizes"][1]["winner"] not in (None, drawn)


def test_next_month_has_the_same_rules_prizes_and_players_and_the_kitty(kit):
    kit.seat(5, 0, wipeout=True)
    kit.do("change_stakes", fee=7, prizes=[{"kind": "wins", "name": "Top", "gift": "A candle"}])
    kit.do("change_player", id=5, present=False)
    kit.play_round("us")
    kit.do("change_player", id=2, present=False)
    kit.do("all_have_paid")
    kit.do("end_night", id=kit.night.id)
    before = kit.night
    for _ in range(2):
        kit.do("new_night", id=before.id)
    assert len(kit.hub.room.record.spans()) == 2
    assert (kit.night.rules, kit.night.stakes.prizes, kit.night.stakes.carried_in) == (
        before.rules,
        before.stakes.prizes,
        28,
    )
    assert (kit.night.present, any(player.paid for player in kit.night.players.values())) == ([1, 2, 3, 4], False)


def test_a_roll_off_is_called_by_the_prize_that_it_is_deciding():
    stakes = Stakes(prizes=CLUB.prizes[:4])
    assert rolled(stakes, night_of(4, 4, 4, 4), 3, 3, 5, 6)[1].open.prize == "Third prize"
