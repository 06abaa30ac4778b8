"""What each prize is worth, to the cent, and who splits a tie."""

import random
from decimal import Decimal

import pytest
from pydantic import ValidationError

from bunco.prizes import Judge
from bunco.stakes import Prize, Stakes
from bunco.worths import amounts, left_with_nothing, outdone, purse


def pot(*prizes, kinds=None, **more):
    """A prize is "50%", a fixed amount, "gift", or None for a share."""

    def worth(prize):
        if prize == "gift":
            return {"gift": "Wine"}
        return {"percent": prize[:-1]} if str(prize).endswith("%") else {"amount": prize}

    listed = [
        Prize(kind=kinds[at] if kinds else "wins", name="ABCDEFGH"[at], share=10, **worth(prize))
        for at, prize in enumerate(prizes)
    ]
    return Stakes(**{"fees_go": "pot", "fee": 10, "prizes": listed, **more})


@pytest.mark.parametrize(
    ("stakes", "fees", "worths"),
    [
        (pot("50%", "30%", "20%", fee=5), 13, "33 19 13"),
        (pot("50%", "30%", "20%", fee=5, round_to=0.01), 13, "32.50 19.50 13"),
        (pot("50%", "30%", "20%", round_to=5), 12, "60 35 25"),
        (pot("50%", "30%", "20%", fee=7.5), 11, "41 25 16.50"),
        (pot("50%", "30%", "20%", held_back=2), 12, "48 29 19"),
        (pot("50%", "30%", 20), 10, "50 30 20"),
        (pot("50%", "30%", "20%", 10), 11, "50 30 20 10"),
        (pot("50%", None, None, "gift"), 10, "50 25 25 0"),
        (pot("50%", "25%"), 10, "50 25"),
        (pot("100%", "100%"), 10, "50 50"),
        (pot(None, None, None, fee=0.1, round_to=0.01), 1, "0.04 0.03 0.03"),
        (pot("50%", 150), 10, "0 150"),
    ],
)
def test_a_pot_is_shared_as_a_treasurer_would(stakes, fees, worths):
    assert amounts(stakes, fees) == [Decimal(worth) for worth in worths.split()]


def test_any_shares_add_up_exactly_and_only_one_of_them_is_not_round():
    chance = random.Random(0)
    for _ in range(300):
        others = chance.choices([None, "12.5%", "33.33%", "60%", "2.35", "gift"], k=chance.randint(0, 6))
        unit = Decimal(chance.choice(["0.01", "0.25", "1", "5"]))
        stakes = pot(None, *others, fee=Decimal(chance.randint(1, 3000)) / 100, held_back="0.35", round_to=unit)
        fees = chance.randint(0, 40)
        worths = amounts(stakes, fees)
        assert sum(worths) == max(purse(stakes, fees), Decimal("2.35") * others.count("2.35"))
        shares = [worth for prize, worth in zip(stakes.prizes, worths, strict=True) if prize.amount is None]
        assert sum(bool(worth % unit) for worth in shares) <= 1
        assert min(worths) >= 0


@pytest.mark.parametrize(
    ("stakes", "less", "nothing"),
    [
        (pot(None, None, 10), {}, []),
        (pot(None, 40, 50), {"A": "C", "B": "C"}, []),
        (pot(None, 100, kinds=["wins", "booby"]), {"A": "B"}, ["A"]),
        (pot(10, 90, kinds=["wins", "buncos"]), {}, []),
        (pot("gift", 0, None), {}, []),
        (pot(None, 5, 10, held_back=10), {"B": "C"}, []),
    ],
)
def test_a_prize_that_is_worth_less_than_a_lower_one_or_nothing_is_found(stakes, less, nothing):
    worths, names = amounts(stakes, 10), {prize.id: prize.name for prize in stakes.prizes}
    assert {names[id_]: lower.name for id_, lower in outdone(stakes, worths, purse(stakes, 10)).items()} == less
    assert [prize.name for prize in left_with_nothing(stakes, worths, purse(stakes, 10))] == nothing


@pytest.mark.parametrize("fee", [7.505, "7,50", -1, "nan", "inf", True, 10**8, "1e-999999"])
def test_what_is_no_amount_is_refused(fee):
    with pytest.raises(ValidationError):
        Stakes(fee=fee)


def test_money_is_stored_as_a_plain_number_and_read_back_exactly():
    stakes = Stakes(fee="7.10", goal=500, saved="9999999999999.99")
    assert all(text in stakes.model_dump_json() for text in ('"fee":7.1,', '"goal":500,'))
    assert Stakes.model_validate_json(stakes.model_dump_json()) == stakes


def judged(stakes, wins, buncos=()):
    figures = {"wins": dict(enumerate(wins)), "buncos": dict(enumerate(buncos))}
    return Judge(stakes, lambda prize: figures[prize.kind], lambda _tie: {}).around({})


@pytest.mark.parametrize(
    ("wins", "winners"),
    [
        ((5, 5, 4, 3), [(0, 1), (0, 1), (2,)]),
        ((5, 4, 4, 4), [(0,), (1, 2, 3), (1, 2, 3)]),
        ((5, 5, 4, 4), [(0, 1), (0, 1), (2, 3)]),
    ],
)
def test_tied_players_split_as_many_places_as_there_are_of_them(wins, winners):
    awards = judged(pot(None, None, None, ties="split"), wins)
    assert (list(awards.winners.values()), awards.roll_offs) == (winners, [])


@pytest.mark.parametrize("stakes", [pot("gift", None), pot(None, "gift"), pot(None, None, fees_go="cause")])
def test_a_tie_for_anything_but_money_is_rolled_off(stakes):
    assert judged(stakes.model_copy(update={"ties": "split"}), (5, 5, 1)).open.due == [0, 1]


def test_with_one_prize_each_a_part_of_a_split_is_a_prize():
    stakes = pot(None, None, None, kinds=["wins", "buncos", "wins"], ties="split", one_each=True)
    assert list(judged(stakes, (5, 5, 4, 1), (1, 3, 0, 2)).winners.values()) == [(0, 1), (3,), (0, 1)]
