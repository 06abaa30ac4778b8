"""Saving the hub's history, and putting a saved one in its place."""

from asyncio import to_thread
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.model import Frozen
from hub.store.backup import MAX_BYTES, Backup
from hub.web.answers import answer, attachment, query, upload
from hub.web.site import SITE, Site
from plumbing.files import write_private

routes = web.RouteTableDef()


class Consent(Frozen):
    losing: int | None = None  # how many nights the host has agreed to lose; None only asks


async def _present(site: Site) -> Backup:
    async with site.copying:
        return await Backup.of(site.room.record)


@routes.get("/api/backup")
async def backup(request: web.Request) -> web.Response:
    site = request.app[SITE]
    day, present = site.room.night.day or date.today(), await _present(site)
    return attachment(f"bunco-backup-{day}.zip", await to_thread(present.packed))


@routes.post("/api/restore")
async def restore(request: web.Request) -> web.Response:
    """Nothing is replaced until the host has seen which nights she would lose, and even those are set aside."""
    site, losing = request.app[SITE], query(request, Consent).losing
    offered = await to_thread(Backup.unpacked, await upload(request, MAX_BYTES))
    with TemporaryDirectory(dir=site.hub.settings.data) as folder:
        if losing is not None:
            await to_thread(offered.make_log, Path(folder, "trial"))
        present = await _present(site)
        lost = offered.lacks(present)  # nothing waits from here on, so no throw can come in between and be lost unseen
        if agreed := losing == len(lost):
            if lost:
                places = (site.hub.settings.data / f"before-restore-{number}.zip" for number in count(1))
                write_private(next(place for place in places if not place.exists()), present.packed())
            site.room.restore(Path(folder, "trial"))
    nights = [night.day for night in offered.nights if night.played]
    return answer({"restored": agreed, "nights": nights, "lost": [night.day for night in lost]})
