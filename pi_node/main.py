"""A Bunco table: reads dice through a camera, keeps score and reports to the hub."""

import argparse
import os
from pathlib import Path

from plumbing import cli

DATA = cli.DATA_HOME / "table"


def _add_the_kits_options(to: argparse.ArgumentParser) -> None:
    to.add_argument(
        "--camera",
        help="pi, a webcam's number or /dev path, a stream's http:// or rtsp:// address, or a video file, which"
        " starts when a round does (default: a Pi camera if there is one, else webcam 0)",
    )
    to.add_argument("--data", metavar="DIR", type=Path, help=f"for the journal (default: {DATA})".replace("%", "%%"))
    cli.add_settings(to)


def _arguments() -> argparse.Namespace:
    parser = cli.parser("bunco-table", __doc__)
    parser.add_argument(
        "--hub", metavar="CODE", help="a pairing code; it is remembered (default: read it from a phone in the tray)"
    )
    parser.add_argument(
        "--record", metavar="DIR", type=Path, help="save a clip in DIR after each unsure throw and each press of undo"
    )
    _add_the_kits_options(parser)
    parser.set_defaults(camera="auto", data=DATA)
    jobs = parser.add_subparsers(dest="job", title="instead of playing")
    tries = "try each button, lamp and sounder, the display, the camera and the network"
    _add_the_kits_options(jobs.add_parser("check", help=tries, argument_default=argparse.SUPPRESS))
    read = jobs.add_parser("read", help="read the dice in pictures")
    read.add_argument("files", metavar="IMAGE", nargs="+")
    watch = jobs.add_parser("watch", help="find the throws in videos, or in clips from --record")
    watch.add_argument("files", metavar="VIDEO", nargs="+")
    watch.add_argument("--dice", metavar="N", type=cli.whole_number(1, 12), default=3, help="in a throw (default: 3)")
    watch.add_argument("--keep", metavar="TARGET", type=cli.whole_number(1, 6), help="dice that show TARGET are kept")
    for job in (read, watch):
        job.add_argument("--pictures", metavar="DIR", type=Path, help="save a picture of each result in DIR")
        job.add_argument("--json", action="store_true", help="print one line of JSON for each result")
    args = parser.parse_args()
    if args.job == "watch" and args.keep and args.dice != 3:
        parser.error("--keep is a rule for three dice, so it cannot go with another --dice")
    return args


def _use_the_kit(args: argparse.Namespace) -> int:
    from plumbing import settings
    from plumbing.gpio import pi_pins

    kit = settings.load(args.settings)
    if args.job is None:
        from pi_node.live import LiveTable, play

        return play(LiveTable(args.data, args.camera, args.record, kit, pi_pins()), args.hub)
    from luma.core.interface.serial import i2c

    from pi_node.check import check
    from pi_node.vision.camera import live_source, video
    from plumbing.checks import Checks

    camera = live_source(args.camera, kit.camera) or (lambda: video(Path(args.camera)))
    return check(Checks(), pi_pins(), kit.pins, i2c, camera, args.data)


def _run(args: argparse.Namespace) -> int:
    # Imported late, so that --help answers at once, and after OpenCV is told to leave the complaining to us.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", "120000000")
    import cv2

    cv2.setNumThreads(1)  # the pictures are too small to repay more
    if args.job in (None, "check"):
        return _use_the_kit(args)
    from pi_node import offline

    if args.job == "read":
        return offline.report(args.files, offline.read, args.json, args.pictures)
    return offline.report(args.files, lambda path: offline.watch(path, args.dice, args.keep), args.json, args.pictures)


def main() -> None:
    cli.run("bunco-table", lambda: _run(_arguments()))
