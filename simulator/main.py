"""Plays a Bunco night with no hardware: virtual players throw rendered dice at the real table and hub code."""

import argparse
import signal
from pathlib import Path

from plumbing import cli

SEED = 1  # its first round soon has a Bunco


def _arguments() -> argparse.Namespace:
    parser = cli.parser("bunco-demo", __doc__)
    parser.add_argument(
        "--rules", choices=["club", "charity", "classic"], default="club", help="the preset (default: club)"
    )
    parser.add_argument("--tables", metavar="N", type=cli.whole_number(1, 60), default=3, help="(default: 3)")
    parser.add_argument("--rounds", metavar="N", type=cli.whole_number(1, 600), default=6, help="(default: 6)")
    parser.add_argument("--seed", metavar="N", type=int, default=SEED, help="for other dice")
    parser.add_argument(
        "--headless", action="store_true", help="play at full speed, and check the record against the dice"
    )
    parser.add_argument("--bind", metavar="ADDRESS", default="127.0.0.1", help="to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", metavar="N", type=cli.whole_number(0, 65535), default=0, help="(default: a free one)")
    parser.add_argument("--broker", choices=["embedded", "mosquitto"], help="(default: Mosquitto if installed)")
    return parser.parse_args()


def _run(args: argparse.Namespace) -> int:
    """All is imported late, so that --help answers at once."""
    import tempfile

    import cv2

    from plumbing.lifetime import run_until_stopped
    from simulator.party import Plan
    from simulator.play import headless, live

    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts a background job deaf to it
    fps, patience_s = (15, 1) if args.headless else (30, 5)
    plan = Plan(args.rules, args.tables, args.rounds, args.seed, fps, patience_s, args.bind, args.port, args.broker)
    with tempfile.TemporaryDirectory(prefix="bunco-demo-", ignore_cleanup_errors=True) as data:
        return run_until_stopped((headless if args.headless else live)(plan, Path(data)), if_stopped=cli.INTERRUPTED)


def main() -> None:
    cli.run("bunco-demo", lambda: _run(_arguments()))
