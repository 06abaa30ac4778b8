"""The Bunco hub: runs the night, serves the board at / and the host's page at /host."""

import argparse
import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

from plumbing import cli

PORT = cli.whole_number(0, 65535)


def _broker(text: str) -> str:
    if text not in ("embedded", "mosquitto") and not text.startswith("mqtt://"):
        raise argparse.ArgumentTypeError("choose embedded, mosquitto or mqtt://NAME:PASSWORD@HOST:PORT")
    return text


def _arguments() -> argparse.Namespace:
    parser = cli.parser("bunco-hub", __doc__)
    parser.add_argument("job", nargs="?", choices=["pair"], help="print the code for one more table Pi, and exit")
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=Path,
        default=cli.DATA_HOME / "hub",
        help="for nights and secrets (default: %(default)s)",
    )
    parser.add_argument("--bind", metavar="ADDRESS", default="0.0.0.0", help="to listen on (default: all of them)")
    parser.add_argument("--port", metavar="N", type=PORT, default=8080, help="for the pages (default: 8080)")
    parser.add_argument("--mqtt-port", metavar="N", type=PORT, default=1883, help="for the tables (default: 1883)")
    parser.add_argument(
        "--broker",
        metavar="embedded|mosquitto|URL",
        type=_broker,
        help="the broker to run, or mqtt://NAME:PASSWORD@HOST:PORT of one to join (default: Mosquitto if installed)",
    )
    parser.add_argument("--lamps", metavar="PORT", help="the Pico's serial port (default: found by its USB id)")
    return parser.parse_args()


async def _serve(args: argparse.Namespace) -> int:
    from hub.service import Settings, open_hub  # imported late, so that --help answers at once
    from hub.web.app import application
    from hub.web.server import serve
    from plumbing.pins import pi_pins

    settings = Settings(args.data, args.bind, args.port, args.mqtt_port, args.broker, args.lamps)
    async with open_hub(settings, pi_pins()) as hub, serve(hub, application(hub)):

        def print_code() -> None:
            if "JOURNAL_STREAM" not in os.environ:  # under systemd this output is a log, and no secret belongs there
                print(f"Host's page: {hub.url}/host#{hub.door.code}  (the code {hub.door.code} works once)", flush=True)

        print(f"Board: {hub.url}/", flush=True)
        print_code()
        hub.code_changed = print_code
        ticking = asyncio.create_task(hub.keep_ticking())
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ticking.cancel)
        with suppress(asyncio.CancelledError):
            await ticking
    return 0


def _pair(data: Path) -> int:
    from hub.keys import Pairings

    print(Pairings(data).add().url)
    return 0


def main() -> None:
    args = _arguments()
    cli.run("bunco-hub", lambda: _pair(args.data) if args.job else asyncio.run(_serve(args)))
