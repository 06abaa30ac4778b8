"""The three commands, as they are installed on Windows."""

import asyncio
import json
import sys
import threading
from contextlib import closing

import cv2

from plumbing import windows
from plumbing.files import write_private
from plumbing.lifetime import run_until_stopped
from tests.helpers.films import film, still
from tests.helpers.phone import Phone
from tests.helpers.programs import RunningHub, free_port, run, until

NAMES = ["Zoë", "美玲", "Łucja", "Bev"]


def points(host):
    return host.view("board")["table-1"]["points"]


def test_the_demo_plays_a_round_and_its_record_equals_the_dice():
    result = run("bunco-demo", "--headless", "--tables", 1, "--rounds", 1, timeout=240)
    assert (result.returncode, result.stderr) == (0, "")
    assert "The hub's record equals all" in result.stdout


def test_a_night_is_played_backed_up_restored_and_taken_up_after_a_kill(start, tmp_path):
    hub = RunningHub(start, tmp_path / "Zoë's 美玲 #1 100%" / "hub", "embedded")
    host = hub.host()
    host.do("add_players", names="\n".join(NAMES))
    host.do("ring", round=1, does="start")
    host.tap(1, "one", "two")
    backup = host.fetch("/api/backup")
    host.tap(1, "two")
    assert points(host) == [5, 0]
    assert json.loads(host.fetch("/api/restore?losing=1", backup))["restored"]
    assert points(host) == [3, 0]
    host.tap(1, "one")

    hub.program.stop()
    hub.start()
    assert points(host) == [4, 0]
    assert sorted(row["name"] for row in host.view("board")["standings"]) == sorted(NAMES)
    until(lambda: host.get("/api/automatic-backups")["backups"])
    key = (hub.data / "screen.url").read_text().strip().partition("#")[2]
    assert Phone(hub.url).view(f"start?key={key}")["system"] == "windows"

    second = run("bunco-hub", "--data", hub.data, "--bind", "127.0.0.1", "--port", 0, "--mqtt-port", 0)
    assert "Another program is using" in second.stderr
    assert "Address already in use. Choose another --port" in run("bunco-hub", *hub.arguments).stderr


def test_a_table_scores_the_throws_in_a_video(hub, start, tmp_path):
    host, video = hub.host(), film(tmp_path / "throws.avi", [[1, 1, 4], [2, 3, 5], [1, 4, 6]])
    host.do("choose_preset", preset="classic")
    host.do("add_players", names="\n".join(NAMES))
    start("bunco-table", "--hub", hub.pair(), "--data", tmp_path / "table", "--camera", video).wait_for("Joined")
    until(lambda: host.view("board")["table-1"]["scorer"] == "camera")
    host.do("ring", round=1, does="start")
    until(lambda: points(host) == [2, 1])


def test_a_table_with_no_webcam_says_what_to_try(hub, start, tmp_path):
    table = start("bunco-table", "--hub", hub.pair(), "--data", tmp_path / "table", "--camera", 99)
    table.wait_for("There is no camera at 99.* let desktop apps use it")


def test_any_name_is_read_and_printed(tmp_path):
    picture = tmp_path / "美玲.png"
    picture.write_bytes(cv2.imencode(".png", still([1, 3, 4]))[1].tobytes())
    assert run("bunco-table", "read", picture).stdout == f"{picture}: 1, 3, 4\n"


def test_a_file_is_replaced_though_a_virus_scanner_has_it_open_for_a_moment(tmp_path):
    write_private(path := tmp_path / "phones", "old")
    threading.Timer(0.1, path.open().close).start()
    write_private(path, "new\n")
    assert path.read_bytes() == b"new\n"


def test_the_event_loop_runs_a_child_and_goes_on_accepting_after_a_caller_has_gone(monkeypatch):
    accept, failures = asyncio.IocpProactor.accept, [OSError(0, "The network name is no longer available", None, 64)]

    async def accept_or_fail(proactor, listener):
        if failures:
            raise failures.pop()
        return await accept(proactor, listener)

    monkeypatch.setattr(asyncio.IocpProactor, "accept", accept_or_fail)

    async def echo_by_a_child(reader, writer):
        piped = asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(sys.executable, "-c", "print(input())", stdin=piped, stdout=piped)
        writer.write((await child.communicate(await reader.readline()))[0])
        writer.close()

    async def call():
        async with await asyncio.start_server(echo_by_a_child, "127.0.0.1", port := free_port()), asyncio.timeout(20):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer):
                writer.write(b"bunco\n")
                return await reader.read()

    with asyncio.Runner(loop_factory=windows.event_loop) as runner:
        assert runner.run(call()).strip() == b"bunco"


def test_a_job_tidies_up_while_windows_waits_to_close_its_window():
    """Wine has no window to close, so the test calls the handler as Windows would."""
    window_closed, held_back = 2, []

    async def job():
        closing_it = threading.Thread(target=windows._handlers[-1], args=[window_closed], daemon=True)
        closing_it.start()
        try:
            await asyncio.sleep(20)
        finally:
            await asyncio.sleep(0.1)
            held_back.append(closing_it.is_alive())

    assert run_until_stopped(job(), if_stopped=7) == 7
    assert held_back == [True]
