from collections import defaultdict

import pytest
from pydantic import ValidationError

from bunco.cards import Bunco, Card, Outcome, buncos_in_order, credited, standings, write
from bunco.players import Player, first_roller
from tests.helpers.pencil import rules


def cards(outcomes):
    by_player = defaultdict(Card)
    for outcome in outcomes:
        write(by_player, outcome)
    return by_player


def test_cards_show_each_round_and_each_bunco_with_its_number():
    by_player = cards([Outcome(1, (0, 1, 2, None), "us", ()), Outcome(8, (0, 2, 1, None), "them", (Bunco(8, 5, 2),))])
    assert set(by_player) == {0, 1, 2}, "a ghost wins nothing"
    assert by_player[0].rounds == {1: True, 8: False}
    assert [bunco.number for bunco in by_player[2].buncos] == [2]
    assert standings(by_player) == [(1, 2), (2, 0), (3, 1)]


def test_equal_players_share_a_place():
    assert standings(cards([Outcome(1, (0, 1, 2, 3), "us", ())])) == [(1, 0), (1, 2), (3, 1), (3, 3)]


def test_the_clothespin_goes_by_round_and_then_by_arrival():
    late_report = Outcome(1, (0, 1, 2, 3), "us", (Bunco(1, 99, 0),))
    second_round = Outcome(2, (0, 2, 1, 3), None, (Bunco(2, 41, 3), Bunco(2, 40, 1)))
    assert buncos_in_order(cards([second_round, late_report]))[-1].player == 3
    assert buncos_in_order(cards([])) == []


def test_a_ghosts_bunco_goes_to_its_partner():
    assert [credited((0, None, None, None), seat) for seat in (1, 2, 3, 4)] == [0, None, 0, None]


@pytest.mark.parametrize(
    ("birthdays", "seat"),
    [
        ([(1, 5), (12, 30), (7, 1), None], 2),
        ([(6, 1), (1, 3), (12, 30), None], 2),
        ([(3, 1), (2, 29), None, None], 2),
        ([None, None, None, (7, 2)], 4),
        ([None] * 4, 1),
    ],
)
def test_the_birthday_nearest_new_year_rolls_first(birthdays, seat):
    seated = [Player(id=number, name="Jo", birthday=birthday) for number, birthday in enumerate(birthdays)]
    assert first_roller(rules("charity"), seated) == seat
    assert first_roller(rules("club"), seated) == 1


def test_a_birthday_must_be_a_real_day():
    with pytest.raises(ValidationError, match="no day 30 in month 2"):
        Player(id=1, name="Jo", birthday=(2, 30))
