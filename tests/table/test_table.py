"""A table's devices and its link, when they misbehave."""

from contextlib import closing
from pathlib import Path

import pytest
from luma.core.error import DeviceNotFoundError

from bunco.messages import Alive, topic_to
from pi_node.display import display, draw
from pi_node.screen import Screen
from simulator.parts import DisplayBus
from tests.helpers.programs import until


def test_an_absent_display_is_reported_holds_nothing_open_and_is_picked_up_when_it_returns():
    class Bus(DisplayBus):
        plugged_in, opened = False, 0

        def open(self):
            self.opened += 1
            return self

        def command(self, *_bytes):
            if not self.plugged_in:
                raise DeviceNotFoundError("I2C device not found on address: 0x3C")

        def cleanup(self):
            self.opened -= 1

    bus, content = Bus(), Screen(("Table 2", "Roll 3s"), (("Zoë", ""),), (("Linda", 21), ("Pat", 5)), (3, 3, 3))
    with closing(display(bus.open)) as oled:
        oled.show(content)
        assert "0x3C" in until(lambda: oled.trouble).sentence
        until(lambda: bus.opened == 0)
        bus.plugged_in = True
        until(lambda: oled.trouble is None)
        assert (bus.pixels() == draw(content)).all()
    assert bus.opened == 0


def test_a_malformed_message_from_the_hub_gets_one_line_and_the_table_plays_on(kit, caplog):
    (head,) = kit.seat(4, 1)
    kit.ring()
    kit.hub.room.send(topic_to("table-1"), Alive(version="not an assignment"))
    head.throw([1, 1, 4])
    assert sum("malformed message from the hub" in message for message in caplog.messages) == 1
    assert kit.night.tables[0].points == (2, 0)


def test_an_awkward_name_is_drawn_on_the_display_in_its_own_letters():
    def drawn(name):
        return draw(Screen(("Table 1", "Next"), ((name, "to 2"),))).tobytes()

    if not any(Path("/usr/share/fonts").rglob("wqy-microhei.ttc")):
        pytest.skip("the display's font for Chinese is not installed")
    names = ["<b>Jo</b>", "=1+1", "O'Neil", "Zoë", "Zoe", "李娜", "王芳"]
    assert len(set(map(drawn, names))) == len(names)
    assert drawn("x" * 200) == drawn("x" * 40)
