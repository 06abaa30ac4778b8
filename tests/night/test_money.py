"""Money in equals money out plus money held, night by night and over the ledger."""

import asyncio
import random
from collections import Counter
from contextlib import closing, suppress
from decimal import Decimal

import pytest
from pydantic import ValidationError

from hub.night import winnings
from hub.reports import results
from hub.reports.history import History
from hub.reports.season import Season
from hub.web.views import common, money
from hub.web.views.prize_notes import prize_notes
from hub.web.views.prizes import ceremony
from hub.web.views.summary import summary
from plumbing import TroubleError
from tests.helpers.anything import GUESTS, any_result
from tests.helpers.lone_room import LoneRoom
from tests.night.test_ceremony import settle_everything
from tests.store.test_stored import STORED, restored

BUNCO = {"winner": "us", "buncos": [1, 0, 0, 0]}


def correct(room, what, **details):
    room.do(what, **details, correcting=True)


def give_the_prizes(room, chance=None):
    room.do("end_night", id=room.night.id)
    room.do("reveal", count=0)
    settle_everything(room, chance or random.Random(0))
    room.do("reveal", count=len(room.night.stakes.prizes))


def play(room, first_table=BUNCO):
    room.play_round(first_table, *["us"] * (len(room.night.tables) - 1))
    give_the_prizes(room)


def lines(room):
    """As they are after a restart, which changes nothing."""
    before = money.accounts(room.night), summary(room.night, is_tonight=True)
    room.restart()
    assert (money.accounts(room.night), summary(room.night, is_tonight=True)) == before
    return {line["words"]: line["amount"] for line in before[0]["lines"] if line["part"] != "aside"}


def next_night(room):
    room.do("new_night", id=room.night.id)
    room.do("all_have_paid")


def ledger(room):
    return Season(asyncio.run(History(room.room).evenings()), room.night, None).ledger()


@pytest.fixture
def classic(room):
    """Eight play for a pot of $80."""
    room.do("choose_preset", preset="classic")
    room.do("change_stakes", fee=10)
    room.seat(8)
    room.do("all_have_paid")
    return room


def test_a_host_who_pays_the_pot_out_puts_nothing_in_and_hands_no_kitty_on(room):
    room.do("choose_preset", preset="classic")
    room.do("change_stakes", fee=5)
    room.seat(13)
    room.do("all_have_paid")
    play(room)
    assert lines(room) == {"Fees from 13 players": 65, "Total": 65, "Prizes": 65}
    assert (winnings.worths(room.night), ceremony(room.night, secret=False)["kitty"]) == ([26, 23, 10, 6], None)
    next_night(room)
    assert (room.night.stakes.carried_in, room.night.stakes.saved) == (0, 0)


def test_what_is_held_back_adds_up_and_can_be_spent_corrected_or_played_for(classic):
    classic.do("change_stakes", held_back="1.25")
    for saved in (10, 20):
        play(classic)
        next_night(classic)
        assert classic.night.stakes.saved == saved
    classic.do("change_stakes", saved=19.5, spent=4, added=10)
    play(classic)
    assert [(line["words"], line["amount"]) for line in ledger(classic)[-1]["lines"]] == [
        ("Savings from before", 20),
        ("Savings changed by the host", -0.5),
        ("Fees from 8 players", 80),
        ("Total", 99.5),
        ("Prizes", 80),
        ("Spent from the savings", 4),
        ("Kept in the club's savings", 15.5),
        ("Of that, held back tonight", 10),
    ]
    next_night(classic)
    assert (classic.night.stakes.saved, classic.night.stakes.spent, classic.night.stakes.added) == (15.5, 0, 0)
    with pytest.raises(TroubleError, match="No more can be held back than each player pays"):
        classic.do("change_stakes", held_back=11)


def test_a_late_payment_is_saved_unless_the_host_shares_the_pot_out_again(classic):
    classic.do("change_player", id=2, paid=False)
    assert (money.purse(classic.night)["amount"], money.purse(classic.night)["unpaid"]) == (80, 1)
    play(classic)
    assert (money.accounts(classic.night)["owing"], winnings.worths(classic.night)) == (["Pat"], [28, 25, 10, 7])
    correct(classic, "all_have_paid")
    late = {"Fees from 8 players": 80, "Total": 80, "Prizes": 70, "Kept in the club's savings": 10}
    assert (lines(classic), money.accounts(classic.night)["pot_now"]) == (late, 80)
    for _ in range(2):
        classic.do("share_again")
    assert (lines(classic)["Prizes"], winnings.worths(classic.night)) == (80, [32, 28, 12, 8])
    classic.do("take_back_sharing", sharings=1)
    assert lines(classic) == late


def test_fees_that_are_ticked_during_the_ceremony_do_not_all_go_to_the_prizes_still_hidden(classic):
    for player in (1, 2):
        classic.do("change_player", id=player, paid=False)
    classic.play_round(BUNCO, "us")
    classic.do("end_night", id=classic.night.id)
    classic.do("reveal", count=0)
    settle_everything(classic, random.Random(0))
    classic.do("reveal", count=3)
    classic.do("all_have_paid")
    assert (winnings.worths(classic.night), money.accounts(classic.night)["pot_now"]) == ([32, 21, 9, 6], 80)
    assert lines(classic)["Kept in the club's savings"] == 12
    classic.do("share_again")
    classic.do("reveal", count=4)
    assert (winnings.worths(classic.night), lines(classic)["Prizes"]) == ([32, 28, 12, 8], 80)


def test_a_pot_that_was_paid_out_before_anyone_was_ticked_follows_the_ticks(classic):
    for player in range(1, 9):
        classic.do("change_player", id=player, paid=False)
    play(classic)
    assert lines(classic) == {}
    correct(classic, "all_have_paid")
    assert lines(classic) == {"Fees from 8 players": 80, "Total": 80, "Prizes": 80}


def test_a_fee_that_turns_out_not_to_have_been_paid_leaves_the_pot_short(classic):
    play(classic)
    correct(classic, "change_player", id=2, paid=False)
    assert (lines(classic)["Short, and made up from elsewhere"], lines(classic)["Prizes"]) == (10, 80)


def test_a_prize_that_nobody_wins_is_kept_by_the_club(classic):
    play(classic, "us")
    assert (lines(classic)["Prizes"], lines(classic)["Kept in the club's savings"]) == (40, 40)


def test_a_club_that_changes_from_a_kitty_to_a_pot_keeps_the_kitty_as_savings(room):
    room.seat(8, "club")
    room.do("all_have_paid")
    play(room)
    next_night(room)
    room.do("change_stakes", fees_go="pot")
    play(room)
    assert lines(room) == {
        "Kitty from last month": 80,
        "Fees from 8 players": 80,
        "Total": 160,
        "Prizes": 80,
        "Kept in the club's savings": 80,
    }


def test_a_fundraiser_leaves_the_clubs_money_alone(classic):
    classic.do("change_stakes", carried_in=30, saved=20, spent=5)
    classic.do("choose_preset", preset="charity")
    classic.do("change_stakes", fee=12.1, donations="0.30", prizes=[{"kind": "buncos", "name": "Top", "amount": 25}])
    play(classic)
    assert lines(classic) == {"Fees from 8 players": 96.8, "Donations": 0.3, "Total raised": 97.1}
    assert common.cause(classic.night)["raised"] == 97.1
    assert ["Prizes, paid for separately", 25] in results.money(classic.night)
    next_night(classic)
    assert (classic.night.stakes.carried_in, classic.night.stakes.saved, classic.night.stakes.spent) == (30, 20, 5)


@pytest.mark.parametrize("fees_go", ["kitty", "pot"])
def test_someone_who_paid_and_left_in_round_1_is_in_the_purse_and_the_summary(room, fees_go):
    room.seat(8, "club")
    room.do("change_stakes", fees_go=fees_go)
    room.do("all_have_paid")
    room.ring("start")
    room.tick(8, present=False)
    room.ring("end")
    room.type_result(1, 1, **BUNCO)
    room.type_result(1, 2, "us")
    give_the_prizes(room)
    assert (lines(room)["Fees from 8 players"], lines(room)["Prizes"]) == (80, 80)
    assert {"name": "Deb", "played": False} in summary(room.night, is_tonight=True)["paid"]
    assert ["Deb", 10, "No"] in results.paid(room.night)


def test_each_roll_off_stays_in_the_summary_whatever_is_corrected_or_played_afterwards(classic):
    def thrown():
        listed = summary(classic.night, is_tonight=True)["roll_offs"]
        return [(each["prize"], each["throwers"][0], each["outdated"]) for each in listed]

    classic.do("change_stakes", prizes=[{"kind": "wins", "name": "Top", "share": 1}])
    classic.play_round("us", "us")
    classic.do("end_night", id=classic.night.id)
    classic.do("reveal", count=0)
    for pips in (5, 5, 1, 2, 3, 4):
        classic.do("roll_off", summons_id=winnings.summons(classic.night).id, pips=pips)
    classic.do("reveal", count=1)
    rosa = {"name": "Rosa", "dice": [5, 4]}
    assert thrown() == [("Top", rosa, False)]
    assert results.dice_thrown(classic.night)[1:3] == [["Top", "Rosa", 5, 4], ["Top", "Linda", 5, 3]]
    classic.type_result(1, 2, "them")
    assert thrown() == [("Top", rosa, True)]
    classic.do("play_on", round=2)
    classic.play_round("us", "us")
    classic.restart()
    assert thrown() == [("Top", rosa, True)]


def paid_to(night):
    return [(name, worth) for _, name, worth in results.prizes(night)[1:] if name]


def test_a_split_is_announced_at_once_and_a_correction_changes_all_its_places_in_one_act(classic):
    shares = {"First": 50, "Second": 25, "Third": 5}
    prizes = [{"id": name, "name": name, "kind": "buncos", "share": share} for name, share in shares.items()]
    classic.do("change_stakes", ties="split", prizes=prizes)
    classic.play_round({"winner": "us", "buncos": [2, 2, 1, 0]}, "us")
    classic.do("end_night", id=classic.night.id)
    for count in (0, 1, 2):
        classic.do("reveal", count=count)
    split = [("Linda", 38), ("Pat", 37), ("Rosa", 5)]
    assert (classic.night.is_closed, paid_to(classic.night)) == (True, split)
    classic.type_result(1, 1, "us", buncos=[2, 3, 1, 0])
    classic.restart()
    assert (paid_to(classic.night), prize_notes(classic.night)["by_prize"]["First"]["instead"]["name"]) == (
        split,
        "Pat",
    )
    classic.do("give_prize", prize="First", player=2)
    assert paid_to(classic.night) == [("Pat", 50), ("Linda", 25), ("Rosa", 5)]
    classic.do("take_back_winner", prize="Second", changes=1)
    assert paid_to(classic.night) == split
    classic.type_result(1, 1, "us", buncos=[2, 2, 2, 0])
    classic.do("give_prize", prize="Third", player=1, split_with=[2, 3])
    assert paid_to(classic.night) == [("Linda", 27), ("Pat", 27), ("Rosa", 26)]
    assert winnings.disputed(classic.night) == {}


def test_classic_nights_of_release_0_1_0_keep_their_sums_and_the_club_keeps_its_kitty(tmp_path):
    """The figures are that release's own. Its first purse left out a player who had paid and gone in round 1."""
    with closing(LoneRoom(restored(STORED / "classic-3.sql", tmp_path / "nights"))) as room:
        names = ("carried_in", "fees", "host_added", "prizes", "handed_on", "saved")
        assert [[row[name] for name in names] for row in ledger(room)] == [
            [0, 40, 35, 35, 40, 0],
            [40, 35, 0, 20, 55, 0],
        ]
        room.do("all_have_paid")
        play(room)
        assert lines(room) == {
            "Kitty from last month": 55,
            "Fees from 7 players": 35,
            "Total": 90,
            "Prizes": 55,
            "Goes to the next host": 35,
        }


def any_amount(chance, most):
    return chance.choice([chance.randint(0, most), chance.randint(0, 100 * most) / 100])


def any_prize(chance):
    worth = chance.choice(
        [{}, {}, {"percent": any_amount(chance, 60)}, {"amount": any_amount(chance, 40)}, {"gift": "Wine"}]
    )
    kind = chance.choice(["wins", "wins", "wins", "buncos", "booby", "door"])
    return {"kind": kind, "name": "Prize", "share": chance.randint(1, 40), **worth}


def anything_about_money(night, chance):
    stakes = [
        {"fee": any_amount(chance, 15)},
        {"fees_go": chance.choice(["kitty", "pot", "pot", "cause"])},
        {chance.choice(["held_back", "spent", "added", "donations"]): any_amount(chance, 3)},
        {chance.choice(["saved", "carried_in"]): any_amount(chance, 50)},
        {"ties": chance.choice(["split", "split", "roll_off"]), "one_each": chance.random() < 0.3},
        {"round_to": chance.choice([0.01, 1, 5])},
    ]
    prize = chance.choice([prize.id for prize in night.stakes.prizes] or ["none"])
    player, *split_with = winnings.disputed(night).get(prize) or [None]
    return chance.choice(
        [
            *({"do": "change_stakes", **change} for change in stakes),
            {"do": "choose_preset", "preset": chance.choice(["club", "classic", "charity"])},
            {"do": "add_prize", "prize": any_prize(chance)},
            {"do": "remove_prize", "id": prize},
            {
                "do": "change_player",
                "id": chance.randint(1, 9),
                chance.choice(["paid", "present"]): chance.random() < 0.5,
            },
            {"do": "all_have_paid"},
            {"do": "type_result", "round": 1, "table": 1, "result": any_result(chance)},
            {"do": "give_prize", "prize": prize, "player": player, "split_with": split_with},
            {"do": "share_again"},
        ]
    )


def exactly(number):
    return Decimal(str(number))


def check_the_night(night):
    books, stakes = winnings.accounts(night), night.stakes
    assert min(books) >= 0
    assert books.came_in == books.prizes + books.spent + books.raised + books.handed_on + books.saved
    assert books.fees == sum(stakes.fee for player in night.players.values() if player.paid)
    assert stakes.fees_go != "pot" or books.host_added == books.handed_on == 0
    if night.ended and not winnings.hidden(night):
        assert books.prizes == sum(exactly(worth) for _, worth in paid_to(night) if worth and worth != "Wine")


def check_the_ledger(rows):
    assert rows
    balance = Decimal(0)
    for row in rows:
        sums = Counter()
        for line in row["lines"]:
            sums[line["part"]] += exactly(line["amount"])
        assert sums["in"] == sums["total"] == sums["out"]
        balance += sum(exactly(row[name]) for name in ("fees", "host_added", "short", "adjusted", "savings_adjusted"))
        balance -= exactly(row["prizes"]) + exactly(row["spent"])
        assert balance == exactly(row["handed_on"]) + exactly(row["saved"])


def meddle(room, chance):
    for _ in range(6):
        command = anything_about_money(room.night, chance)
        correcting = chance.random() < 0.7
        with suppress(TroubleError, ValidationError):
            room.do(command.pop("do"), **command, correcting=correcting)
        check_the_night(room.night)


@pytest.mark.parametrize("seed", range(6))
def test_for_any_history_money_in_equals_money_out_plus_money_held(tmp_path, seed):
    chance, as_left = random.Random(seed), []
    with closing(LoneRoom(tmp_path / "nights")) as room:
        for _ in range(12):
            with suppress(TroubleError):
                room.do("add_players", names="\n".join(GUESTS[:9]))
            room.do("all_have_paid")
            meddle(room, chance)
            room.play_round(*chance.choices(["us", "them"], k=len(room.night.tables)))
            meddle(room, chance)
            give_the_prizes(room, chance)
            meddle(room, chance)
            as_left.append((winnings.accounts(room.night), winnings.worths(room.night)))
            typed = room.night.next and room.night.next.stakes != room.night.as_handed_on
            room.do("new_night", id=room.night.id)
            books, stakes = as_left[-1][0], room.night.stakes
            assert typed or (stakes.carried_in, stakes.saved) == (books.handed_on, books.saved)
        room.restart()
        stored = [room.log.replay(span, room.clock) for span in room.log.spans()[:-1]]
        assert [(winnings.accounts(night), winnings.worths(night)) for night in stored] == as_left
        check_the_ledger(ledger(room))
