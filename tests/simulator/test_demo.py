"""The demo plays whole nights, and its verdict can be trusted."""

import re
from itertools import islice

import pytest

from bunco.sheet import Roll, Unsure, Void
from pi_node.vision.reading.dice import read_still
from pi_node.vision.throws import COCKED, THROWN_OR_PUT_DOWN, Throw
from simulator.play import differences
from simulator.players import Players
from tests.helpers.films import still
from tests.helpers.programs import run

long = pytest.mark.long


@pytest.mark.parametrize(
    ("preset", "tables", "rounds"),
    [
        ("club", 1, 1),
        pytest.param("club", 3, 2, marks=long),
        pytest.param("charity", 4, 1, marks=long),
        pytest.param("classic", 1, 2, marks=long),
    ],
)
@pytest.mark.installed
def test_the_demo_plays_and_the_record_equals_the_dice(preset, tables, rounds):
    result = run("bunco-demo", "--headless", "--rules", preset, "--tables", tables, "--rounds", rounds, timeout=400)
    assert (result.returncode, result.stderr) == (0, "")
    assert int(re.search(r"equals all (\d+) throws", result.stdout)[1]) > 10 * tables


def test_the_demos_check_notices_a_record_that_differs(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw([2, 3, 4])
    assert differences(kit.night, {(1, 1): [(1, (2, 3, 4))]}) == []
    for truth in ([], [(1, (2, 3, 5))], [(2, (2, 3, 4))], [(1, (2, 3, 4))] * 2):
        assert len(differences(kit.night, {(1, 1): truth})) == 1


def players_at(head):
    return Players(head.station.table, head.pins, "test", fps=5, patience_s=1)


def play_until(head, frames, done):
    """The table is not shown the frames: each test says what its watcher reports."""
    for _ in islice(frames, 60):
        head.station.step(head.kit.clock)
        if done():
            return
    pytest.fail("The players have not done it.")


@pytest.mark.parametrize(("doubt", "stands"), [(THROWN_OR_PUT_DOWN, True), (COCKED, False)])
def test_players_vouch_for_a_throw_when_asked_and_after_any_other_doubt_throw_again(kit, doubt, stands):
    (head,) = kit.seat(4, 1, "classic")
    kit.ring()
    players, table = players_at(head), head.station.table
    frames = players.frames()
    play_until(head, frames, lambda: players.thrower.lying)
    values = sorted(die.value for die in players.thrower.lying)
    table.see(Throw(tuple(read_still(still(values))), doubt))
    play_until(head, frames, lambda: players.rethrows or players.thrown)
    assert players.thrown[1, 1] == ([(1, tuple(values))] if stands else [])
    assert len(table.score.rolls) == stands


def test_players_press_undo_when_asked_about_dice_that_they_only_handled(kit):
    (head,) = kit.seat(4, 1, "classic")
    kit.ring()
    players, table = players_at(head), head.station.table
    frames = players.frames()
    play_until(head, frames, lambda: players.thrower.lying)
    dice = tuple(read_still(still([die.value for die in players.thrower.lying])))
    table.see(Throw(dice))
    play_until(head, frames, lambda: players.thrown)
    table.see(Throw(dice, THROWN_OR_PUT_DOWN))
    play_until(head, frames, lambda: not table.question)
    assert [type(entry) for entry in table.sheet] == [Roll, Unsure, Void]
