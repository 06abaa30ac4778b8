"""The Bunco hub: runs the night, serves the board at / and the host's page at /host."""

import argparse
import sys
from pathlib import Path

from plumbing import TroubleError, cli

PAGES_PORT, TABLES_PORT = 8080, 1883
PORT = cli.whole_number(0, 65535)
JOBS = {
    "pair": "print the code for one more table Pi",
    "guests": "print the names that importing FILE would add",
    "check": "try each button, the buzzer, the lamps and the network",
    "flash": "put the firmware on the Pico",
}


def _broker(text: str) -> str:
    if text not in ("embedded", "mosquitto") and not text.startswith("mqtt://"):
        raise argparse.ArgumentTypeError("choose embedded, mosquitto or mqtt://NAME:PASSWORD@HOST:PORT")
    return text


def _arguments() -> argparse.Namespace:
    parser = cli.parser("bunco-hub", __doc__)
    parser.add_argument("job", nargs="?", choices=JOBS, help="; ".join(f"{job}: {does}" for job, does in JOBS.items()))
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a guest list, as text, CSV or XLSX")
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=Path,
        default=cli.DATA_HOME / "hub",
        help="for nights and secrets (default: %(default)s)",
    )
    parser.add_argument("--bind", metavar="ADDRESS", default="0.0.0.0", help="to listen on (default: all of them)")
    parser.add_argument("--port", metavar="N", type=PORT, help=f"for the pages (default: {PAGES_PORT})")
    parser.add_argument("--mqtt-port", metavar="N", type=PORT, help=f"for the tables (default: {TABLES_PORT})")
    parser.add_argument(
        "--broker",
        metavar="embedded|mosquitto|URL",
        type=_broker,
        help="the broker to run, or mqtt://NAME:PASSWORD@HOST:PORT of one to join (default: Mosquitto if installed)",
    )
    parser.add_argument("--lamps", metavar="PORT", help="the Pico's serial port (default: found by its USB id)")
    parser.add_argument("--no-browser", action="store_true", help="do not open the start page")
    cli.add_settings(parser)
    args = parser.parse_intermixed_args()
    if (args.job == "guests") != (args.file is not None):
        parser.error("a FILE goes with guests, and only with that")
    return args


def _preview(path: Path) -> int:
    from hub.guest_lists import guests, sheets

    with path.open("rb") as file:
        found = guests.read(file.read(sheets.MAX_BYTES + 1))
    for remark in found.remarks():
        print(remark, file=sys.stderr)
    if not found.guests:
        raise TroubleError(guests.NO_NAMES)
    sys.stdout.buffer.write("".join(f"{guest.name}\n" for guest in found.guests).encode())
    return 0


def _run(args: argparse.Namespace) -> int:
    """Each job imports what it needs, so that --help and the short ones answer at once."""
    if args.job == "guests":
        return _preview(args.file)
    if args.job == "pair":
        from hub.access.pairings import Pairings

        print(Pairings(args.data).add().code)
        return 0
    from plumbing.settings import load

    pins = load(args.settings).pins
    if args.job == "flash":
        from hub.cli.flash import flash

        return flash(args.lamps, pins.pico_data)
    from hub.settings import Settings

    port = PAGES_PORT if args.port is None else args.port
    mqtt_port = TABLES_PORT if args.mqtt_port is None else args.mqtt_port
    settings = Settings(args.data, args.bind, port, mqtt_port, args.broker, args.lamps, pins)
    if args.job == "check":
        from hub.cli.check import check
        from plumbing.checks import Checks
        from plumbing.gpio import pi_pins

        return check(Checks(), pi_pins(), settings)
    from hub.cli.live import run, show_if_running
    from hub.cli.opening import with_free_ports
    from plumbing.laptop import started_by_a_person

    if args.no_browser or not started_by_a_person():
        return run(settings)
    if show_if_running(settings.data):
        return 0
    return run(with_free_ports(settings, args.port is None, args.mqtt_port is None), with_start_page=True)


def main() -> None:
    cli.run("bunco-hub", lambda: _run(_arguments()))
