"""A spare phone becomes a table's camera, and takes a call in mid-round."""

import random

from simulator.throwing import Thrower
from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.camera_phone import show, with_a_drawn_camera
from tests.helpers.films import throw
from tests.helpers.tour.props import at, console


def camera_phone(venue, devices):
    venue.seat(8)
    host = console(venue, devices)
    tab(host, "Tables")
    tap(host, "Use a phone as the camera")
    yield at("host-camera-code", host, "A camera for table 1")
    tap(host, "Close")

    plain = devices.open(venue.link_for("C1"), PHONE)
    plain.wait_for_url("**/camera")
    plain.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    plain.reload()
    yield at("camera-warning-android", plain, "Proceed to")
    tap(plain, "iPhone")
    yield at("camera-warning", plain, "Show Details")

    phone, thrower = devices.open(venue.link_for("C1"), PHONE), Thrower(random.Random(0), 15)
    phone.wait_for_url("**/camera")
    yield at("camera-stand", with_a_drawn_camera(phone), "tall glass")
    show(phone, thrower.wait(0.1))
    tap(phone, "Start the camera")
    yield at("camera-aim", phone, "Throw three dice")
    show(phone, throw(thrower, (2, 4, 5)))
    yield at("camera-practice", phone, "It reads")
    venue.ring("start")
    show(phone, throw(thrower, (1, 1, 5)))
    yield at("camera-playing", phone, "The camera is watching")

    phone.evaluate("lens.covered = true")
    yield at("camera-stopped", phone, "The camera has stopped")
    yield at("host-camera-stopped", host, "Camera stopped")
    show(phone, throw(thrower, (1, 3, 5)))
    phone.evaluate("lens.covered = false")
    yield at("camera-missed", phone, "Did it miss a throw?")
    tap(phone, "Yes, tap it in")
    tap(phone, "One 1")
    yield at("camera-missed-tapped", phone, "1 point")
