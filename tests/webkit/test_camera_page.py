"""A camera phone in WebKit, which has its own ways to watch a video and to make a JPEG."""

import random
from base64 import b64encode

import cv2
import pytest

from simulator.throwing import Thrower
from tests.helpers.camera_phone import DRAWN_CAMERA, SHOW
from tests.helpers.films import throw
from tests.helpers.programs import until

pytestmark = pytest.mark.long


def show(phone, frames):
    jpegs = [b64encode(cv2.imencode(".jpg", frame)[1]).decode() for frame in frames]
    phone.driver.execute_script(f"return ({SHOW})(arguments[0])", jpegs)
    phone.until(lambda: phone.value_of("lens.pictures.length <= 1"), "the pictures to be shown")


def test_it_films_a_throw_and_the_hub_scores_it(venue, safari):
    venue.seat(4)
    thrower = Thrower(random.Random(0), 15)
    phone = safari(venue.link_for("C1"), films=True)
    phone.shows("Start the camera")
    phone.driver.execute_script(DRAWN_CAMERA)
    show(phone, thrower.wait(0.1))
    phone.tap("Start the camera")
    phone.shows("Throw three dice into the picture")
    venue.ring("start")
    show(phone, [*thrower.wait(1.5), *throw(thrower, (1, 1, 4), rest_s=0.6)])
    until(lambda: venue.host.view("table/1")["table"]["points"] == [2, 0])
    phone.shows("Linda")
