from hypothesis import assume, given
from hypothesis import strategies as st

from bunco.rules import Rules
from bunco.score import Terms, score
from bunco.sheet import Bell, Fix, Insert, Roll, Roller, Unsure, Void
from tests.helpers.pencil import play, terms

BLANK = [2, 3, 4]
pips = st.sampled_from([1, 1, 2, 2, 3, 4, 5, 6])  # loaded, so that Buncos and triples turn up
throws = st.tuples(pips, pips, pips)
any_terms = st.builds(
    Terms,
    rules=st.builds(
        Rules,
        keep_dice=st.booleans(),
        pass_to=st.sampled_from(["left", "right"]),
        round_ends=st.sampled_from(["head_goal", "any_bunco", "host"]),
        after_bell=st.sampled_from(["stop", "finish_turn", "everyone_rolls"]),
        tie_break=st.sampled_from(["die", "circuit"]),
        triple_ends_turn=st.booleans(),
        wipeout=st.booleans(),
    ),
    target=st.integers(1, 3),
    head=st.booleans(),
    first=st.integers(1, 4),
)


@st.composite
def rounds(draw, bell=True):
    round_terms, sheet = draw(any_terms), []
    bell_at = draw(st.integers(0, 25)) if bell else -1
    for number, dice in enumerate(draw(st.lists(throws, min_size=3, max_size=25))):
        if number == bell_at:
            sheet.append(Bell())
        now = score(round_terms, sheet)
        if roll := now.roll(dice[: now.dice]):
            sheet.append(roll)
    return round_terms, sheet


@given(rounds())
def test_undoing_the_latest_roll_equals_never_having_thrown_it(game):
    round_terms, sheet = game
    undone, without = list(sheet), list(sheet)
    for roll in reversed([entry for entry in sheet if isinstance(entry, Roll)]):
        undone.append(Void(entry=roll.id))
        without.remove(roll)
        assert score(round_terms, undone) == score(round_terms, without)


@given(rounds(bell=False), st.data(), throws, st.booleans())
def test_correcting_an_earlier_roll_moves_nobodys_turn(game, data, dice, void):
    round_terms, sheet = game
    before = score(round_terms, sheet)
    assume(len(sheet) > 1 and not before.breaking_tie)
    wrong = data.draw(st.sampled_from(sheet[:-1]))
    correction = Void(entry=wrong.id) if void else Fix(entry=wrong.id, dice=dice[: len(wrong.dice)])
    after = score(round_terms, [*sheet, correction])
    assert [roll for roll in after.rolls if roll.id != wrong.id] == [r for r in before.rolls if r.id != wrong.id]
    if not (before.ended or after.ended):
        assert (after.roller, after.dice) == (before.roller, before.dice)


@given(rounds(), st.data(), throws)
def test_any_correction_can_itself_be_voided(game, data, dice):
    round_terms, sheet = game
    entry = data.draw(st.sampled_from(sheet))
    for correction in (
        Void(entry=entry.id),
        Fix(entry=entry.id, dice=dice),
        Insert(before=entry.id, seat=1, dice=dice, shift=True),
    ):
        assert score(round_terms, [*sheet, correction, Void(entry=correction.id)]) == score(round_terms, sheet)


def test_a_missed_blank_is_inserted_and_the_later_rolls_move_on_a_seat():
    sheet = play(terms(), [1, 1, 4], BLANK)
    assert (score(terms(), sheet).us, score(terms(), sheet).roller) == (2, 2)
    now = score(terms(), [*sheet, Insert(before=sheet[0].id, seat=1, dice=BLANK, shift=True)])
    assert (now.us, now.them, now.roller) == (0, 2, 3)


def test_a_missed_scoring_roll_is_inserted_without_moving_anyone():
    sheet = play(terms(), BLANK, BLANK)
    now = score(terms(), [*sheet, Insert(before=sheet[1].id, seat=2, dice=[1, 1, 1])])
    assert (now.them, now.buncos, now.roller) == (21, (0, 1, 0, 0), 3)


def test_an_unsure_throw_holds_the_turn_even_past_the_bell():
    unsure = Unsure(seat=2)
    sheet = [*play(terms("club"), [1, 2, 3], [4, 5]), unsure, Bell()]
    held = score(terms("club"), sheet)
    assert (held.winner, held.roller, held.unsure) == (None, 2, unsure.id)
    assert score(terms("club"), [*sheet, Fix(entry=unsure.id, dice=[1, 1, 5])]).winner == "them"
    assert score(terms("club"), [*sheet, held.roll(BLANK)]).winner == "us"


def test_a_round_with_no_throws_goes_to_a_tie_break():
    now = score(terms("club"), [Bell()])
    assert (now.winner, now.breaking_tie, now.roller, now.dice) == (None, True, 1, 1)


def test_tie_break_dice_score_nothing_when_the_bell_is_taken_back():
    sheet = play(terms("club"), "bell", [1])
    now = score(terms("club"), [*sheet, Void(entry=sheet[0].id)])
    assert (now.us, now.rolls, now.roller, now.dice) == (0, (), 1, 3)


def test_a_correction_that_unlevels_the_round_drops_its_tie_break():
    sheet = play(terms("charity"), BLANK, "bell", [2], [6])
    assert score(terms("charity"), sheet).winner == "them"
    assert score(terms("charity"), [*sheet, Insert(before=sheet[0].id, seat=1, dice=[1, 2, 3])]).winner == "us"


def test_the_table_can_name_another_first_roller():
    assert score(terms(), [Roller(seat=3)]).roller == 3
