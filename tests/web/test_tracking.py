"""Derived values are worked out again when they must be, and only then."""

import pytest

from hub.tracking import Derived, Tracked, TrackedDict, derived


class Tray(Tracked):
    dice: tuple[int, ...] = (1, 2, 3)
    colour: str = "green"


def test_a_value_is_worked_out_again_only_after_a_field_that_it_read_has_changed():
    tray, times = Tray(), []
    total = Derived(lambda: times.append(1) or sum(tray.dice))
    assert (total.get(), total.get()) == (6, 6)
    tray.colour, tray.dice = "red", (1, 2, 3)
    assert (total.get(), len(times)) == (6, 1)
    tray.dice = (6, 6, 6)
    assert (total.get(), len(times)) == (18, 2)


def test_a_part_that_comes_out_the_same_spares_its_readers():
    tray, times, doubts = Tray(), [], []
    total = derived(lambda tray: sum(tray.dice))
    words = Derived(lambda: times.append(1) or f"{total(tray)} pips", on_doubt=lambda: doubts.append(1))
    words.get()
    tray.dice = (2, 2, 2)
    tray.dice = (3, 2, 1)
    assert (words.get(), len(times), len(doubts)) == ("6 pips", 1, 1)
    tray.dice = (1, 1, 1)
    assert (words.get(), len(times), len(doubts)) == ("3 pips", 2, 2)


def test_a_dict_is_tracked_key_by_key_and_so_is_a_key_that_it_lacks():
    seats, doubts = TrackedDict(), []
    lindas = Derived(lambda: seats.get("Linda"), on_doubt=lambda: doubts.append(1))
    count = Derived(lambda: len(seats))
    assert (lindas.get(), count.get()) == (None, 0)
    seats["Pat"] = 2
    assert (doubts, count.get()) == ([], 1)
    seats["Linda"] = 1
    assert lindas.get() == 1
    del seats["Linda"]
    assert (lindas.get(), count.get()) == (None, 1)


def test_a_value_that_failed_is_tried_again():
    tray = Tray()
    highest = derived(lambda tray: max(tray.dice))
    double = Derived(lambda: 2 * highest(tray))
    double.get()
    tray.dice = ()
    with pytest.raises(ValueError, match="empty"):
        double.get()
    tray.dice = (5,)
    assert double.get() == 10


def test_state_that_could_change_unnoticed_is_refused():
    with pytest.raises(TypeError, match="could be changed unnoticed"):

        class Cup(Tracked):
            dice: list[int]

    with pytest.raises(AttributeError, match="Declare size"):
        Tray().size = 3
