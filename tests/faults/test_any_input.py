"""Whatever arrives, by any way in, is understood or refused in words."""

import json
import random
import time
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from bunco import messages
from firmware import patterns
from hub.commands import catalogue, roster
from hub.room.room import Room
from hub.store.log import Log
from plumbing import VERSION, TroubleError
from plumbing.pairing import Pairing
from simulator.party import NAMES, Clock

WORDS = st.sampled_from([*"roll void fix insert bell roller unsure a b bell-0 us start end one blank".split(), ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=6,
)
ENTRIES = st.fixed_dictionaries({"id": WORDS}).flatmap(
    lambda base: st.one_of(
        st.fixed_dictionaries(
            {
                "kind": st.sampled_from(["roll", "insert"]),
                "seat": st.integers(1, 4),
                "dice": st.lists(st.integers(0, 6), max_size=3),
                "breaks_tie": st.booleans(),
            },
            optional={"before": WORDS},
        ),
        st.fixed_dictionaries(
            {"kind": st.sampled_from(["void", "fix"]), "entry": WORDS},
            optional={"dice": st.lists(st.integers(0, 6), max_size=3)},
        ),
        st.fixed_dictionaries({"kind": WORDS}, optional={"seat": VALUES}),
    ).map(lambda entry: base | entry)
)
NAMED = (
    "round table id entry before call shift seat result on does what count pips into order names present ids".split()
)
CODE_PARTS = "mqtt://a:b@|h|:|1|[|]|::1|?|&|n=|w=|k=|%|%ff|é| |\0|.|@|#|password".split("|")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@settings(max_examples=60)
@given(st.data())
def test_no_message_or_command_can_break_the_hub_or_its_replay(scratch, data):
    with closing(Log(scratch / f"{time.monotonic_ns()}")) as log, closing(Room(log, time.monotonic)) as room:
        log.database.execute("PRAGMA synchronous = OFF")
        room.commit(catalogue.HOST.decide(b'{"do": "add_players", "names": "A, B, C, D, E"}', room.night))
        room.receive("bunco/from/table-1/report", b"{}")
        room.press_bell()
        for _ in range(12):
            written = {
                "lease": room.night.tables[0].lease if room.night.tables else "a",
                "entries": data.draw(st.lists(ENTRIES, max_size=2)),
            }
            payload = data.draw(
                st.just(json.dumps({"version": VERSION, "current": written}).encode()) | st.binary(max_size=20)
            )
            room.receive(
                f"bunco/from/table-1/{data.draw(st.sampled_from(['report', 'report', 'ring', 'picture']))}", payload
            )
            name, decide = data.draw(st.sampled_from(list(catalogue.HOST.by_name.items())))
            wanted = decide.__wrapped__.__code__.co_varnames[1 : decide.__wrapped__.__code__.co_argcount]
            body = {
                key: data.draw(st.integers(1, 2) | WORDS | VALUES)
                for key in [*wanted, *data.draw(st.lists(st.sampled_from(NAMED), max_size=1))]
            }
            with suppress(TroubleError, ValidationError):
                room.commit(catalogue.HOST.decide(json.dumps(body | {"do": name}).encode(), room.night))
        assert log.replay(log.spans()[-1], time.monotonic).cards == room.night.cards


@given(st.binary(max_size=60) | st.just(b"[" * 5000))
def test_any_bytes_are_a_message_or_are_called_malformed(payload):
    for kind in (messages.Assignment, messages.Alive, messages.Report, messages.Ring, messages.Snapshot):
        with suppress(messages.MalformedError):
            assert isinstance(messages.decode(kind, payload), kind)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(CODE_PARTS), max_size=8), st.booleans())
def test_any_text_is_a_pairing_code_that_survives_storing_or_gets_a_message(parts, begins_well):
    with suppress(TroubleError):
        pairing = Pairing.parse("mqtt://a:b@h" * begins_well + "".join(parts))
        assert Pairing.parse(pairing.code) == pairing


@given(st.text("lamps <>.rw\r\0é", max_size=80).map(lambda rest: f"lamps {rest}") | st.text(max_size=20))
def test_any_serial_line_is_a_whole_set_of_lamps_or_is_ignored(line):
    letters = patterns.parse(line)
    assert letters is None or (len(letters) == patterns.LAMPS and set(letters) <= set(patterns.COLOURS))


def any_slip(night, chance):
    """A command that the console could send now, though perhaps it should not."""
    player, here, now = chance.randint(1, 14), chance.random() < 0.6, {"round": night.round}
    result = {"winner": chance.choice(["us", "them"]), "buncos": chance.choices([0, 0, 1], k=4)}
    return chance.choice(
        [
            *[{"do": "change_player", "id": player, "present": here}] * 4,
            *[{"do": "ring", **now, "does": "start" if night.phase == "seating" else "end"}] * 3,
            *[{"do": "type_result", "round": night.started, "table": chance.randint(1, 4), "result": result}] * 3,
            {"do": "take_back", "round": night.started, "what": chance.choice(["ring", "start"])},
            {"do": "check_in", "id": player, "present": here},
            *({"do": what, **now} for what in ("go_on", "move_again", "play_on", "play_on")),
            {"do": "end_night", "id": night.id},
            {"do": "reveal", "count": 0},
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_run_of_slips_seats_anyone_twice_leaves_her_out_or_changes_on_replay(tmp_path, seed):
    chance, clock = random.Random(seed), Clock()
    with closing(Log(tmp_path / "nights")) as log, closing(Room(log, clock)) as room:
        log.database.execute("PRAGMA synchronous = OFF")
        room.commit(roster.add(night := room.night, "\n".join(NAMES[:14])))
        for _ in range(400):
            clock.now_s += 6
            slip = any_slip(night, chance)
            known = catalogue.VOLUNTEER if slip["do"] == "check_in" else catalogue.HOST
            with suppress(TroubleError, ValidationError):
                room.commit(known.decide(json.dumps(slip).encode(), night))
            seated = [sitter for seats in night.seating for sitter in seats if sitter]
            assert len(seated) == len(set(seated))
            if night.phase == "seating" and len(night.present) > 1:
                assert sorted(seated) == night.present
        replayed = log.replay(log.spans()[-1], clock)
        assert (replayed.cards, replayed.seating, night.started > 3) == (night.cards, night.seating, True)
