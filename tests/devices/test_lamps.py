"""The hub's real serial code, a pseudo-terminal, and the firmware under a real MicroPython."""

from contextlib import closing

import pytest

from firmware import patterns
from hub.devices.lamps import lamps
from tests.helpers.pico import Pico
from tests.helpers.programs import until


def shows_no_hub(pico):
    return pico.strip == [patterns.NO_HUB, *[patterns.OFF] * 3] * patterns.TABLES


def test_the_pico_shows_the_rotation_and_then_no_hub_after_silence(tmp_path):
    with closing(Pico(tmp_path)) as pico:
        until(lambda: shows_no_hub(pico))
        assert "watchdog" not in pico.output.read_text()
        pico.port.write_bytes(b"AT+GCAP\r\n\xff\xfe" + b"x" * 300 + b"\n")  # as from a modem probe
        with closing(lamps(str(pico.port))) as hub:
            hub.show("lamps s>s> s<s<")
            until(lambda: pico.strip[0:8:2] == [patterns.COLOURS["s"]] * 4)
            strip = pico.strip
            assert [red > blue for red, _, blue in strip[1:8:2]] == [True, True, False, False]
            assert set(strip[8:]) == {patterns.OFF}
            until(lambda: pico.strip[1] != strip[1])
            assert hub.trouble is None
        until(lambda: shows_no_hub(pico))
        assert pico.output.read_text().count("watchdog 8000") == 1


def test_an_unplugged_pico_is_reported_and_picked_up_when_it_returns(tmp_path):
    with closing(lamps(str(tmp_path / "ttyACM0"))) as hub:
        hub.show("lamps r...")
        for _ in range(2):
            until(lambda: hub.trouble)
            with closing(Pico(tmp_path)) as pico:
                until(lambda pico=pico: pico.strip[0] == patterns.COLOURS["r"] and hub.trouble is None)


@pytest.mark.parametrize(("letter", "step"), [("<", -1), (">", 1)])
def test_the_wave_runs_the_way_to_go(letter, step):
    def brightest_at_ms(lamp):
        return max(range(patterns.WAVE_MS), key=lambda ms: sum(patterns.colour(letter * 48, lamp, ms)))

    assert (brightest_at_ms(10 + step) - brightest_at_ms(10)) % patterns.WAVE_MS == patterns.WAVE_MS // 6


@pytest.mark.parametrize("line", ["", "lamps sss", "lamps ssxs", "amps ssss", "lamps" + " ssss" * 13])
def test_a_broken_line_changes_no_lamp(line):
    assert patterns.parse(line) is None
