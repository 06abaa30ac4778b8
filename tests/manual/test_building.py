"""The pin map, the settings, the self-checks, and the manual that is made from them."""

import os
import re
import socket
import sys
import threading
import tty
from contextlib import closing, suppress

import pytest
from gpiozero.pins.mock import MockFactory

from hardware import tables
from hardware.diagrams import diagram
from hub.cli import check as hub_check
from hub.settings import Settings
from pi_node import check as table_check
from pi_node.panel import Panel
from pi_node.vision.camera import video
from plumbing import TroubleError, settings
from plumbing.checks import Checks
from plumbing.hush import hush
from plumbing.pins import PINS, Pins, named
from simulator.parts import DisplayBus, press
from tests.helpers.films import film
from tests.helpers.pico import Pico
from tests.helpers.places import ROOT
from tests.helpers.programs import RunningHub, run


def test_the_guide_the_diagrams_and_the_firmware_agree_with_the_pin_map_and_the_parts_list():
    guide = (ROOT / "docs" / "building.md").read_text(encoding="utf-8")
    assert tables.filled(guide, PINS) == guide, "run `python -m hardware --docs`"
    assert tables.filled(guide, Pins(hub_bell=22)) != guide
    for where in ("table", "hub", "pico"):
        assert (ROOT / "docs" / "pictures" / f"wiring-{where}.svg").read_text(encoding="utf-8") == diagram(PINS, where)
    assert "GPIO 22" in diagram(Pins(hub_bell=22), "hub")
    assert f"\nDATA_PIN = {PINS.pico_data}\n" in (ROOT / "firmware" / "main.py").read_text()
    assert tables.cost("per_table") <= 90
    assert (named(2), named(21)) == ("GPIO 2 (pin 3)", "GPIO 21 (pin 40)")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[pins]\nhub_buzzer = 13", "hub_buzzer and table_piezo are both on GPIO 13"),
        ("[pins]\ntable_bell = 3", "table_bell and the display are both on GPIO 3"),
        ("[pins]\nhub_buzzer = 8", "would come on during boot"),
        ("[pins]\ntable_seat_1 = 14", "would come on during boot"),
        ("[pins]\ntable_bell = 29", "from 4 to 27"),
        ("[pins]\ntable_bel = 4", "pins.table_bel"),
        ("[pins\n", "line 1"),
        ("[camera]\nmains_hz = 55", "50 or 60"),
        pytest.param("a = " + "[" * 9999, "recursion", id="nested"),
    ],
)
def test_bad_settings_are_refused_by_name(tmp_path, text, words):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(TroubleError, match=words):
        settings.load(tmp_path / "settings.toml")


def test_a_pin_that_is_moved_in_the_settings_is_the_one_that_works(tmp_path):
    (tmp_path / "settings.toml").write_bytes(b"\xef\xbb\xbf[pins]\r\ntable_bell = 26\r\n")
    factory, made = MockFactory(), []
    with closing(Panel(factory, settings.load(tmp_path / "settings.toml").pins, made.append)):
        press(factory, 26)
    assert made == ["bell"]
    assert settings.load(ROOT / "hardware" / "system" / "settings.toml").pins == PINS


def test_a_buzzer_that_a_crash_left_on_is_switched_off():
    factory = MockFactory()
    buzzer = factory.pin(PINS.hub_buzzer)
    buzzer.output_with_state(True)
    hush(factory, PINS, "hub")
    assert [state.state for state in buzzer.states][-2:] == [True, False]


class Builder:
    """Presses what she is asked to, and answers by looking at the pins. `wired` says where her wires really go."""

    def __init__(self, **wired):
        self.factory, self.said = MockFactory(), []
        self._pins = {part.name: wired.get(key, pin) for key, part, pin in PINS.parts("table", "hub")}
        self.checks = Checks(self._answer, self._hear, patience_s=0.3)

    def _hear(self, line):
        self.said.append(line)
        if (asked := re.fullmatch(r"Press the (.*)\.", line)) and self._pins[asked[1]]:
            press(self.factory, self._pins[asked[1]])

    def _answer(self, question):
        if not (asked := re.match(r"Is the (.*) (blinking|beeping)", question)):
            return " Yes"
        threading.Event().wait(0.05)
        return "y" if any(state.state for state in self.factory.pin(self._pins[asked[1]]).states) else "n"


def test_a_table_that_is_built_right_passes_its_check(hub, tmp_path):
    (tmp_path / "pairing").write_text(hub.pair())
    builder, clip = Builder(), film(tmp_path / "a.avi", [[2, 4, 5]])
    builder.checks.patience_s = 10
    assert table_check.check(builder.checks, builder.factory, PINS, DisplayBus, lambda: video(clip), tmp_path) == 0
    assert sum(line.startswith("  ok") for line in builder.said) == 12


def test_the_tables_check_names_the_pin_or_cable_of_each_fault(tmp_path):
    def unplugged():
        raise OSError("nothing at 0x3C")

    def no_camera():
        raise TroubleError("There is no Pi camera. Check its ribbon cable.")

    builder = Builder(table_bell=None, table_undo=PINS.table_pass, table_seat_3=26)
    assert table_check.check(builder.checks, builder.factory, PINS, unplugged, no_camera, tmp_path) == 1
    expected = [
        "wires to GPIO 5 (pin 29)",
        "on GPIO 7 (pin 26). Move that wire to GPIO 6",
        "GPIO 20 (pin 38)",
        "SDA at GPIO 2",
        "ribbon",
        "not paired",
    ]
    assert [words for words, fault in zip(expected, builder.checks.faults, strict=True) if words not in fault] == []


def test_the_hubs_check_finds_a_missing_pico_and_then_passes_the_lamps(tmp_path):
    kit = Settings(tmp_path / "hub", "127.0.0.1", 0, 0, lamp_port=str(tmp_path / "ttyACM0"))
    builder = Builder(hub_buzzer=22)
    hub_check.check(builder.checks, builder.factory, kit)
    assert [fault.split(":")[0] for fault in builder.checks.faults if "Mosquitto" not in fault] == [
        "buzzer",
        "rotation lamps",
        "network",
    ]
    with closing(Pico(tmp_path)):
        builder = Builder()
        builder.checks.patience_s = 3
        hub_check.check(builder.checks, builder.factory, kit)
    assert "  ok     rotation lamps" in builder.said


def raw_repl(usb, folder):
    """MicroPython's raw REPL, as its manual describes it, with a folder for the Pico's files."""
    prelude = f"import os; os.chdir({str(folder)!r})\n"
    with suppress(OSError), os.fdopen(usb, "r+b", 0) as port:
        code, names = b"", {}
        while byte := port.read(1):
            if byte == b"\x01":
                port.write(b"R\x00" if code.endswith(b"\x05A") else b"raw REPL; CTRL-B to exit\r\n>")
                code = b""
            elif byte == b"\x04" and not code:
                port.write(b"OK\r\nMPY: soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
            elif byte == b"\x04":
                said, error = [], ""
                try:
                    exec(
                        prelude + code.decode(),
                        names | {"print": lambda *words, said=said: said.append(str(*words))},
                        names,
                    )
                except Exception as raised:
                    error = f"OSError: {raised.errno}\r\n" if isinstance(raised, OSError) else repr(raised)
                port.write(f"OK{''.join(said)}\x04{error}\x04>".encode())
                code = b""
            else:
                code = b"" if byte in b"\x02\x03" else code + byte


@pytest.mark.installed
def test_flashing_puts_the_firmware_on_the_pico_with_the_pin_from_the_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usb, port = os.openpty()
    tty.setraw(port)
    threading.Thread(target=raw_repl, args=(usb, tmp_path), daemon=True).start()
    (tmp_path / "settings.toml").write_text("[pins]\npico_data = 2")
    result = run("bunco-hub", "flash", "--lamps", os.ttyname(port), "--settings", "settings.toml")
    os.close(port)
    assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / "patterns.py").read_text() == (ROOT / "firmware" / "patterns.py").read_text()
    assert "\nDATA_PIN = 2\n" in (tmp_path / "main.py").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_hub_tells_systemd_that_it_is_ready_and_still_turning(start, tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0bunco-{os.getpid()}")
        systemd.settimeout(20)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@bunco-{os.getpid()}")
        RunningHub(start, tmp_path, "embedded")
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1\nWATCHDOG=1"] * 2
