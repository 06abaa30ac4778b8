"""A group that keeps paper cards types each card's totals once, at the end."""

import asyncio
import random

import pytest
from pydantic import ValidationError

from hub.night import contenders, holders, winnings
from hub.reports import results
from hub.reports.history import History
from hub.reports.season import Season
from hub.web.views.summary import summary
from hub.web.views.totals import totals
from plumbing import TroubleError
from tests.helpers.lone_room import restore_own_backup


def end(room):
    room.do("end_night", id=room.night.id)


def type_card(room, player, wins, losses, **more):
    room.do("type_totals", player=player, totals={"wins": wins, "losses": losses, **more})


def type_wins(room, *wins, rounds=6):
    for player, hers in enumerate(wins, 1):
        type_card(room, player, hers, rounds - hers)


def with_prizes(room, people, *kinds):
    room.seat(people, round_ends="host")
    room.do("change_stakes", prizes=[{"kind": kind, "name": kind, "share": 10} for kind in kinds])


def winners(room):
    awarded = winnings.awards(room.night).winners
    return {prize.name: awarded[prize.id] for prize in room.night.stakes.prizes}


def figures(room, player):
    card = room.night.cards[player]
    return card.wins, card.losses, len(card.buncos)


def notes(room):
    return totals(room.night)["notes"]


def test_a_night_that_was_never_started_has_its_prizes_money_summary_export_and_season(room):
    room.do("add_players", names="Ann\nBea\nCat\nDee\nEve\nFay\nGay\nHal")
    room.do("all_have_paid")
    end(room)
    type_wins(room, 5, 5, 4, 3, 2, 2, 2, 1)
    type_card(room, 4, 3, 3, buncos=2)
    room.restart()
    assert notes(room) == []
    assert winnings.accounts(room.night).prizes == 80

    room.do("reveal", count=0)
    for pips in (2, 6):
        room.do("roll_off", summons_id=winnings.summons(room.night).id, pips=pips)
    room.do("reveal", count=7)
    restore_own_backup(room.room)
    assert [row[1] for row in results.prizes(room.night)[1:]] == ["Bea", "Ann", "Cat", "Dee", "Hal", "Dee"]
    assert results.players(room.night)[4] == [4, "Dee", 3, 3, 2, 0, 0]
    assert summary(room.night, is_tonight=True)["rounds"] == 6

    room.do("new_night", id=room.night.id)
    room.play_round("us", "us")
    season = Season(asyncio.run(History(room.room).evenings()), room.night, None)
    dee = next(row for row in season.table() if row["name"] == "Dee")
    assert (dee["nights"], dee["wins"] + dee["losses"], dee["buncos"], dee["by_night"][0]) == (2, 7, 2, 3)
    assert season.records()["wins"]["figure"] == 5


def test_totals_take_the_place_of_the_rounds_entered_and_can_be_corrected_or_taken_back(room):
    with_prizes(room, 4, "wins")
    room.play_round({"winner": "us", "buncos": [1, 0, 0, 0]})
    with pytest.raises(TroubleError, match="still on"):
        type_card(room, 1, 4, 2)
    end(room)
    type_card(room, 1, 4, 2, buncos=3)
    type_card(room, 1, 4, 2, buncos=3)
    assert (figures(room, 1), room.night.cards[1].rounds) == ((4, 2, 3), {1: True})
    type_card(room, 1, 0, 6)
    assert (figures(room, 1), room.night.cards[1].rounds) == ((0, 6, 0), {})
    assert "Linda has less than the rounds that were entered" in notes(room)[1]
    room.do("type_totals", player=1, totals=None)
    room.restart()
    assert figures(room, 1) == (1, 0, 1)


def test_only_rounds_that_start_after_the_typing_are_added(room):
    with_prizes(room, 4, "wins")
    room.play_round("us")
    end(room)
    type_wins(room, 4, 3, 3, 2)
    room.type_result(1, 1, "us", buncos=[1, 1, 1, 1])
    room.do("play_on", round=2)
    winner = room.night.tables[0].seats[0]
    wins, losses, _ = figures(room, winner)
    room.play_round({"winner": "us", "buncos": [1, 0, 0, 0]})
    assert figures(room, winner) == (wins + 1, losses, 1)
    end(room)
    shown = next(card["typed"] for card in totals(room.night)["cards"] if card["id"] == winner)
    room.do("type_totals", player=winner, totals=shown.model_dump())
    assert figures(room, winner) == (wins + 1, losses, 1)


@pytest.mark.parametrize(
    ("typed", "in_the_end"),
    [((1, 0, 0), (2, 0, 2)), ((1, 0, 1), (2, 0, 2)), ((4, 2, 3), (5, 2, 4)), ((2, 0, 1), (2, 0, 1))],
    ids=["round 1", "with round 2's Bunco", "with rounds on paper", "with round 2's win"],
)
def test_a_round_that_was_cut_short_for_the_totals_counts_once_when_it_is_finished(room, typed, in_the_end):
    with_prizes(room, 4, "wins")
    room.play_round("us")
    room.ring("start")
    hers = room.night.tables[0].seats[0]
    room.tap(1, "bunco")
    end(room)
    type_card(room, hers, *typed[:2], buncos=typed[2])
    assert figures(room, hers) == typed
    room.do("play_on", round=2)
    room.tap(1, "bunco")
    room.ring("end")
    room.type_results("us")
    room.restart()
    assert figures(room, hers) == in_the_end


def test_as_only_a_bell_the_hub_waits_for_no_result_and_starts_no_ceremony_before_the_totals(room):
    with_prizes(room, 8, "wins")
    room.do("change_rules", length={"count": 1, "unit": "sets"})
    room.do("keep_on_paper", on=True)
    for _ in range(14):
        room.wait(6)
        room.room.press_bell()
    assert (room.night.started, room.night.phase, room.night.ceremony.begun) == (6, "prizes", False)
    type_wins(room, 6, 5, 4, 3, 3, 2, 1, 0)
    room.room.press_bell()
    assert (notes(room), room.night.ceremony.begun, winners(room)["wins"]) == ([], True, (1,))


def test_a_slip_gets_a_note_and_neither_blocks_the_prizes_nor_moves_the_booby(room):
    with_prizes(room, 8, "wins", "booby")
    end(room)
    type_wins(room, 5, 4, 4, 3, 3, 2, 2)
    assert notes(room) == ["No totals yet for Deb."]
    type_card(room, 8, 1, 5)
    type_card(room, 2, 14, 2)
    assert notes(room) == [
        "The cards add up to 34 wins and 24 losses, but each round has as many winners as losers. "
        "A card may be miscounted.",
        "Pat has 14 wins and 2 losses, but the night had 6 rounds.",
    ]
    assert winners(room) == {"wins": (2,), "booby": (8,)}
    room.do("reveal", count=0)
    room.do("reveal", count=2)
    type_card(room, 2, 4, 2)
    assert list(winnings.disputed(room.night).values()) == [(1,)]
    with pytest.raises(ValidationError):
        type_card(room, 2, -1, 2)


def test_someone_who_went_home_has_her_card_and_cannot_win_the_booby(room):
    with_prizes(room, 4, "booby")
    room.tick(4, present=False)
    end(room)
    type_wins(room, 4, 3, 2)
    type_card(room, 4, 0, 2)
    assert (figures(room, 4), winners(room)) == ((0, 2, 0), {"booby": (3,)})
    assert [note[:27] for note in notes(room)] == ["Bev has 2 of the 6 rounds. "]


def test_the_host_is_asked_whose_bunco_was_the_last_and_the_first(room):
    with_prizes(room, 4, "clothespin", "first_bunco")
    room.play_round({"winner": "us", "buncos": [1, 0, 0, 0]})
    end(room)
    for player, buncos in ((1, 1), (2, 2), (3, 1), (4, 0)):
        type_card(room, player, 3, 3, buncos=buncos)
    for prize, player in zip(room.night.stakes.prizes, (3, 1), strict=True):
        assert holders.holder(room.night, prize.kind).in_doubt == (1, 2, 3)
        room.do("name_holder", end=prize.kind, player=player)
        assert contenders.question_about(room.night, prize) is None
    assert winners(room) == {"clothespin": (3,), "first_bunco": (1,)}


def test_typed_figures_make_good_what_the_tables_did_not_record(room):
    with_prizes(room, 4, "points", "triples")
    room.play_round("us")
    end(room)
    for player in (1, 2, 3, 4):
        type_card(room, player, 3, 3, triples=5 - player, points=100 + player if player > 1 else None)
    points, triples = room.night.stakes.prizes
    assert [contenders.question_about(room.night, prize) for prize in (points, triples)] == ["figures", None]
    assert contenders.cards_without(room.night, "points") == [1]
    type_card(room, 1, 3, 3, triples=4, points=90)
    assert winners(room) == {"points": (4,), "triples": (1,)}


@pytest.mark.parametrize("seed", range(4))
def test_a_real_nights_own_totals_change_nothing_and_raise_no_alarm(room, seed):
    chance = random.Random(seed)
    with_prizes(room, chance.randint(6, 11), "wins", "booby", "buncos", "losses")
    for number in range(5):
        if number in (2, 3):
            room.tick(number, present=False)
        tables = room.night.tables
        room.play_round(
            *({"winner": chance.choice(["us", "them"]), "buncos": chance.choices([0, 1], k=4)} for _ in tables)
        )
    end(room)
    before = results.players(room.night), winners(room)
    for player in list(room.night.cards):
        wins, losses, buncos = figures(room, player)
        type_card(room, player, wins, losses, buncos=buncos)
    assert (results.players(room.night), winners(room)) == before
    assert ["if she missed some" in note for note in notes(room)] == [True, True]
