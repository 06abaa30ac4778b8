"""Every route against every role, and against other websites."""

import re
import zipfile
from contextlib import closing
from io import BytesIO

from aiohttp import web

from hub.web import app as routes
from tests.helpers import venue as staging
from tests.helpers.phone import bare_request

EVERYONE = {"guest", "table 1", "table 2", "camera 1", "volunteer", "host"}
TABLE_1, VOLUNTEERS = {"table 1", "camera 1", "host"}, {"volunteer", "host"}
OPEN = {  # every other route is the host's alone
    **dict.fromkeys(
        ["/", "/me", "/join", "/host", "/summary", "/print", "/check-in", "/table/1", "/static/kit.js"], EVERYONE
    ),
    **dict.fromkeys(["/start", "/picture/1", "/api/sign-in", "/api/board", "/api/names", "/api/card/1"], EVERYONE),
    **dict.fromkeys(
        ["/api/table/1", "/api/table/1/tap", "/api/table/1/here", "/api/table/1/answer", "/api/table/1/picture/1/1"],
        TABLE_1,
    ),
    "/table/1/camera": EVERYONE,
    **dict.fromkeys(["/api/table/1/camera", "/api/table/1/frames"], frozenset(["camera 1", "host"])),
    **dict.fromkeys(["/api/table/1/follow", "/api/table/1/follower", "/api/table/1/go-along"], TABLE_1),
    **dict.fromkeys(["/api/guests", "/api/check-in"], VOLUNTEERS),
}


def test_each_route_admits_exactly_its_roles_and_a_new_one_is_closed(tmp_path, monkeypatch):
    apps = []

    async def nothing(_request):
        return web.Response()

    def with_a_new_route(hub):
        apps.append(routes.application(hub))
        apps[0].router.add_get("/api/brand-new", nothing)
        return apps[0]

    monkeypatch.setattr(staging, "application", with_a_new_route)
    with closing(staging.Venue(tmp_path)) as venue:
        venue.seat(8)
        codes = {"table 1": 1, "table 2": 2, "camera 1": "C1", "volunteer": "V", "host": "host"}
        cookies = {
            who: bare_request(venue.url, "POST", "/api/sign-in", {"code": venue.link_for(role).split("#")[1]})[2]
            for who, role in codes.items()
        }
        cookies["guest"] = "bunco_host=; bunco_1=1; bunco_V=V"
        cookies["table 2"] += "; " + "; ".join(
            f"bunco_{role}={cookies['table 2'].partition('=')[2]}" for role in ("1", "C1", "V", "host")
        )
        revision, admitted = venue.hub.room.night.revision, {}
        for route in (route for route in apps[0].router.routes() if route.method in ("GET", "POST")):
            path = re.sub(r"{\w+}", "1", route.resource.canonical.replace("{kind}", "csv").replace("{file}", "kit.js"))
            if path != "/api/renew-codes":
                cookies_of = cookies.items()
            else:
                cookies_of = [(who, cookie) for who, cookie in cookies.items() if who != "host"]
            admitted[path] = {
                who
                for who, cookie in cookies_of
                if bare_request(venue.url, route.method, path, {} if route.method == "POST" else None, Cookie=cookie)[0]
                != 401
            }
        assert admitted.pop("/api/renew-codes") == set()
        assert {"/api/brand-new", "/api/command", "/api/backup", *OPEN} <= set(admitted)
        assert admitted == {path: OPEN.get(path, {"host"}) for path in admitted}
        assert venue.hub.room.night.revision == revision

        for path, cookie in (("/api/check-in", "volunteer"), ("/api/table/1/tap", "table 1")):
            status, words, _ = bare_request(
                venue.url, "POST", path, {"do": "add_players", "names": "Jo"}, Cookie=cookies[cookie]
            )
            assert (status, b"does not know that command" in words) == (409, True)


def test_another_site_can_neither_post_nor_open_a_feed_through_anyones_browser(venue, devices):
    venue.seat(4)
    host = devices.open(f"{venue.url}/host#{venue.hub.sign_in.code}")
    host.locator(".tabs").wait_for()
    elsewhere = host.context.new_page()  # another port is another origin, but gets the host's cookie sent along
    elsewhere.route("http://127.0.0.1:9/", lambda route: route.fulfill(body="<p>Another site"))
    elsewhere.goto("http://127.0.0.1:9/")
    outcomes = elsewhere.evaluate(
        """(hub) => Promise.all([
          ...["text/plain", "application/json"].map((kind) => fetch(`${hub}/api/command`, {
            method: "POST", credentials: "include", headers: { "Content-Type": kind },
            body: '{"do": "add_players", "names": "Jo"}',
          }).then(() => "read", () => "refused")),
          ...["host", "board"].map((feed) => new Promise((say) => Object.assign(
            new EventSource(`${hub}/api/${feed}`, { withCredentials: true }),
            { onopen: () => say("read"), onerror: () => say("refused") }))),
        ])""",
        venue.url,
    )
    assert (outcomes, len(venue.hub.room.night.players)) == (["refused"] * 4, 4)
    assert bare_request(venue.url, "GET", "/api/board", Origin="http://example.org")[0] == 403
    assert bare_request(venue.url, "GET", "/api/board", Host="rebound.example.org:8080")[0] == 421
    assert bare_request(venue.url, "GET", "/api/board", Host="bunco.local:8080")[0] == 200


def test_a_guest_who_guesses_is_cut_off_and_the_host_is_not(venue):
    answers = [
        bare_request(venue.url, "POST", "/api/sign-in", {"code": "1-AAAAAA"}, source="127.0.0.7")[1] for _ in range(7)
    ]
    assert [b"Too many" in answer for answer in answers] == [False] * 5 + [True] * 2
    assert (
        bare_request(venue.url, "POST", "/api/sign-in", {"code": venue.hub.sign_in.code}, source="127.0.0.8")[0] == 200
    )


def test_no_secret_is_in_a_public_view_an_export_or_the_log_and_guests_see_nothing_private(venue, caplog):
    venue.seat(4, "charity")
    venue.add_camera()
    venue.host.post("/api/pair", {"wifi": {"name": "Home", "key": "a wifi secret"}})
    venue.do("change_player", id=1, birthday=[12, 30], paid=True)
    venue.ring("start")
    hub, data = venue.hub, venue.settings.data
    secrets = [
        hub.sign_in.code,
        hub.sign_in.code_for("1"),
        hub.room.night.tables[0].lease,
        "a wifi secret",
        *hub.pairings.passwords.values(),
    ]
    secrets += [(data / name).read_text() for name in ("hub-password", "screen-key", "code-seed")]
    public = "".join(venue.host.request(f"/api/{view}")[1] for view in ("board", "names", "card/1"))
    exported = venue.host.fetch("/api/results.csv") + zipfile.ZipFile(BytesIO(venue.host.fetch("/api/backup"))).read(
        "facts"
    )
    seen = public + exported.decode() + venue.host.request("/api/summary")[1] + caplog.text
    assert [secret for secret in secrets if secret in seen] == []
    assert not re.search("birthday|paid", public)
    assert "birthday" not in venue.host.request("/api/guests")[1]
