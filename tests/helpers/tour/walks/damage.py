"""The hub starts with its log emptied."""

from tests.helpers.browsing import tap
from tests.helpers.tour.props import at, console


def damage(venue, devices):
    data = venue.settings.data
    venue.seat(8)
    venue.do("set_day", day="2027-03-11")
    venue.ring("start")
    venue.tap(1, "one", "two")
    venue.stop_hub()
    for backup in sorted((data / "backups").iterdir())[1:]:
        backup.unlink()
    for file in ("nights.sqlite", "code-seed"):
        (data / file).write_bytes(b"")
    venue.start_hub()
    host = console(venue, devices)
    yield at("host-damage", host, "Print new signs")
    tap(host, "Restore a backup")
    yield at("host-automatic-backups", host, "The hub made these by itself")
