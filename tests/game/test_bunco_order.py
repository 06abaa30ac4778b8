"""Whose Bunco was the latest or the first never depends on anyone's place in the roster."""

from hypothesis import given
from hypothesis import strategies as st

from bunco.bunco_order import Word, holder, round_at
from bunco.cards import Bunco

PLAYERS = range(1, 6)
ENDS = st.sampled_from(["clothespin", "first_bunco"])


@st.composite
def nights(draw):
    """Each arrival is one watched Bunco, or a typed result with several."""
    buncos = []
    for arrival in range(draw(st.integers(0, 5))):
        round_number, typed = draw(st.integers(1, 2)), draw(st.booleans())
        rollers = draw(st.lists(st.sampled_from(PLAYERS), min_size=1, max_size=3 if typed else 1))
        buncos += [Bunco(round_number, arrival, player, typed) for player in rollers]
    return buncos


@given(ENDS, nights(), st.permutations(PLAYERS))
def test_the_holder_is_the_same_person_however_the_players_are_numbered(end, buncos, numbers):
    renumbered = dict(zip(PLAYERS, numbers, strict=True))
    before = holder(end, buncos)
    after = holder(end, [bunco._replace(player=renumbered[bunco.player]) for bunco in buncos])
    assert after.player == renumbered.get(before.player)
    assert set(after.in_doubt) == {renumbered[player] for player in before.in_doubt}
    assert bool(buncos) == bool(before.player or before.in_doubt)


@given(ENDS, nights(), st.sampled_from(PLAYERS))
def test_the_hosts_word_settles_it(end, buncos, player):
    assert holder(end, buncos, Word(player, round_at(end, buncos))) == (player, ())


@given(nights().filter(bool), st.sampled_from(PLAYERS))
def test_a_bunco_that_is_rolled_after_her_word_takes_the_clothespin_and_is_not_the_first(buncos, player):
    rolled = [*buncos, Bunco(2, 99, 9)]
    words = {end: Word(player, round_at(end, buncos)) for end in ("clothespin", "first_bunco")}
    assert [holder(end, rolled, word) for end, word in words.items()] == [(9, ()), (player, ())]
