"""A phone's batches of patches, turned back into timed frames."""

import time
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco import film
from bunco.messages import MalformedError
from pi_node.vision import phone
from tests.helpers.camera_phone import packed

RED, GREEN = (np.full((128, 160, 3), colour, np.uint8) for colour in [(0, 0, 200), (0, 200, 0)])


def frames_of(monkeypatch, *batches):
    """Each batch is when it arrives, whether it begins a take, and its frames."""
    camera = phone.PhoneCamera()
    for arrived_s, begins_a_take, *frames in batches:
        monkeypatch.setattr(time, "monotonic", lambda now=arrived_s: now)
        camera.take(b"".join(frames), begins_a_take)
    camera.close()
    monkeypatch.setattr(phone, "FURTHEST_BEHIND_S", 1000)
    losses = []
    frames = list(camera.frames(lambda: losses.append(1)))
    assert len(losses) == sum(begins_a_take for _, begins_a_take, *_ in batches)
    return frames


def test_a_patch_changes_only_its_own_cells_and_no_earlier_frame(monkeypatch):
    cells = np.zeros((8, 10), bool)
    cells[1:3, 4:9] = True
    batch = 0, True, packed(0, RED), packed(0.1, GREEN, cells), packed(0.2)
    first, second, third = (frame for frame, _ in frames_of(monkeypatch, batch))
    rows, columns = np.nonzero(second[..., 1] > 100)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (17, 46, 65, 142)
    assert first[..., 1].max() < 10
    assert (third == second).all()


def test_nothing_is_built_on_a_picture_that_was_unreadable_or_of_another_size(monkeypatch):
    some = np.eye(8, 10, dtype=bool)
    broken = packed(0.1, GREEN).replace(b"\xff\xc0", b"\xff\x01")
    turned = packed(0.4, np.rot90(GREEN).copy(), some.T)
    batch = 9, True, packed(0, RED), broken, packed(0.2, GREEN, some), packed(0.3, RED), turned, packed(0.5)
    assert [round(frame_s, 1) for _, frame_s in frames_of(monkeypatch, batch)] == [8.5, 8.8]


def test_late_frames_keep_their_spacing_and_a_sleeping_phones_gap_is_real_time(monkeypatch):
    frames = frames_of(
        monkeypatch,
        (100, True, packed(7, RED)),
        (102.5, False, packed(7.5), packed(8)),
        (130, True, packed(8.1, RED)),  # its own clock stood still
    )
    assert [round(frame_s, 1) for _, frame_s in frames] == [100, 100.5, 101, 130]


def test_a_first_batch_that_came_late_is_made_up_for_with_no_jump(monkeypatch):
    prompt = [(max(101, 100 + tick / 10), False, packed(tick / 10)) for tick in range(1, 200)]
    times = [frame_s for _, frame_s in frames_of(monkeypatch, (101, True, packed(0, RED)), *prompt)]
    assert times[-1] == pytest.approx(119.9, abs=0.01)
    assert all(0.089 < later - earlier < 0.101 for earlier, later in pairwise(times))


@given(st.integers(0, 400), st.binary(max_size=12))
def test_a_spoilt_batch_is_read_or_refused(at, noise):
    batch = packed(0, RED) + packed(1)
    with suppress(MalformedError):
        for frame in film.frames_in(batch[:at] + noise + batch[at + len(noise) :]):
            picture = phone.patched(GREEN, frame.patch) if frame.patch else None
            assert picture is None or picture.shape == GREEN.shape
