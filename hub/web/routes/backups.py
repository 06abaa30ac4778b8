"""Saving the hub's history, putting a saved one in its place, and dealing with damage."""

from asyncio import shield, to_thread
from contextlib import suppress
from datetime import date
from itertools import count

from aiohttp import web

from bunco.model import Frozen
from bunco.troubles import ABOUT_THE_HISTORY
from hub.store.backup import Backup
from hub.store.backup_text import MAX_TEXT_BYTES, as_text, packed_from
from hub.store.scratch import scratch_in
from hub.web.answers import answer, attachment, query, upload
from hub.web.site import SITE, Site
from hub.web.views.backups import automatic_backups
from plumbing.files import DamagedError, write_private

routes = web.RouteTableDef()


class Restoring(Frozen):
    automatic: int | None = None  # the number of one of the hub's own backups; None takes the file that is sent
    losing: int | None = None  # how many nights the host has agreed to lose; None only asks


class Heard(Frozen):
    words: str


async def _mend(site: Site) -> None:
    async def to_its_end() -> None:
        async with site.copying:
            await site.hub.safekeeping.mend()

    await shield(to_its_end())  # even if the host's phone hangs up


async def _present(site: Site) -> Backup:
    """Damage is mended first, so that it never stands between the host and a backup or a restore."""
    record = site.room.record
    if not record.damage:
        with suppress(DamagedError):
            async with site.copying:
                return await Backup.of(record)
    await _mend(site)
    async with site.copying:
        return await Backup.of(record)


@routes.get("/api/backup")
@routes.get("/api/backup.txt")
async def backup(request: web.Request) -> web.Response:
    site = request.app[SITE]
    day, present = site.room.night.day or date.today(), await _present(site)
    packed = await to_thread(present.packed)
    if request.path.endswith(".txt"):
        return attachment(f"bunco-backup-{day}.txt", await to_thread(as_text, packed))
    return attachment(f"bunco-backup-{day}.zip", packed)


@routes.get("/api/automatic-backups")
async def list_automatic_backups(request: web.Request) -> web.Response:
    return answer(automatic_backups(await to_thread(request.app[SITE].hub.safekeeping.backups.kept)))


@routes.post("/api/restore")
async def restore(request: web.Request) -> web.Response:
    """Nothing is replaced until the host has seen which nights she would lose, and even those are set aside."""
    site, asked = request.app[SITE], query(request, Restoring)
    data, safekeeping = site.hub.settings.data, site.hub.safekeeping
    if asked.automatic is None:
        packed = await to_thread(packed_from, await upload(request, MAX_TEXT_BYTES))
        offered = await to_thread(Backup.unpacked, packed)
    else:
        offered = await to_thread(safekeeping.backups.read, asked.automatic)
    with scratch_in(data) as scratch:
        if asked.losing is not None:
            await to_thread(offered.make_log, scratch / "trial")
        present = await _present(site)
        lost = offered.lacks(present)  # nothing waits from here on, so no throw can come in between and be lost unseen
        if agreed := asked.losing == len(lost):
            if lost:
                places = (data / f"before-restore-{number}.zip" for number in count(1))
                write_private(next(place for place in places if not place.exists()), present.packed())
            site.room.restore(scratch / "trial")
            safekeeping.dismiss(lambda trouble: trouble.kind in ABOUT_THE_HISTORY)
    nights = [night.day for night in offered.nights if night.played]
    return answer({"restored": agreed, "nights": nights, "lost": [night.day for night in lost]})


@routes.post("/api/mend")
async def mend(request: web.Request) -> web.Response:
    await _mend(request.app[SITE])
    return answer()


@routes.post("/api/damage-heard")
async def damage_heard(request: web.Request) -> web.Response:
    """It names the words that the host has read, so that no other notice goes unseen."""
    words = Heard.model_validate_json(await request.read()).words
    request.app[SITE].hub.safekeeping.dismiss(lambda trouble: trouble.sentence == words)
    return answer()
