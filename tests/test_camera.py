import json
import os
import sys
from contextlib import closing
from itertools import count

import cv2
import pytest

from pi_node.vision.camera import Camera, live_source
from pi_node.vision.dice import read_still
from tests.films import still
from tests.programs import until

RPICAM_VID = """#!{python}
import json, pathlib, sys, time
here = pathlib.Path(__file__).parent
if not (here / "frame").exists():
    sys.exit("No cameras available!")
if "--list-cameras" in sys.argv:
    sys.exit(print("Available cameras\\n-----------------\\n0 : imx219 [3280x2464]"))
(here / "arguments").write_text(json.dumps(sys.argv[1:]))
while True:
    sys.stdout.buffer.write((here / "frame").read_bytes())
    time.sleep(0.03)
"""


@pytest.mark.parametrize("name", ["pi", "auto"])
def test_a_pi_camera_is_read_through_rpicam_vid_and_picked_up_again_when_it_returns(tmp_path, monkeypatch, name):
    program, frame = tmp_path / "rpicam-vid", tmp_path / "frame"
    program.write_text(RPICAM_VID.format(python=sys.executable))
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    frame.write_bytes(cv2.cvtColor(still([2, 5, 6]), cv2.COLOR_BGR2YUV_I420).tobytes())
    with closing(Camera(live_source(name))) as camera:
        assert sorted(die.value for die in read_still(next(camera.frames())[0])) == [2, 5, 6]
        assert "--mode 1640:1232" in " ".join(json.loads((tmp_path / "arguments").read_text()))
        frame.rename(tmp_path / "unplugged")
        until(lambda: camera.trouble)
        (tmp_path / "unplugged").rename(frame)
        until(lambda: camera.trouble is None)


def test_a_frozen_camera_is_noticed_and_opened_again():
    opened, picture = [], still([1, 2, 3])

    def frozen():
        opened.append(True)
        yield from ((picture, frame / 30) for frame in count())

    with closing(Camera(frozen)) as camera:
        until(lambda: camera.trouble == "The camera has frozen.")
        until(lambda: len(opened) > 1)
