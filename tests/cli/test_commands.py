"""The three commands as users meet them, on good and bad days."""

import json
import re
import signal
import socket

import cv2
import psutil
import pytest

from plumbing import VERSION
from plumbing.link import Login
from tests.helpers.films import film, still
from tests.helpers.programs import BROKERS, RunningHub, needs_mosquitto, run, until

NO_CAMERA = "/dev/no-such-camera"


def assert_one_line(result, words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert words in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("bunco-demo --rules poker", "invalid choice: 'poker'"),
        ("bunco-demo --tables 0", "from 1 to 60"),
        ("bunco-hub --port 99999", "from 0 to 65535"),
        ("bunco-hub --broker rabbit", "choose embedded"),
        ("bunco-hub --colour", "unrecognized arguments"),
        ("bunco-table watch a.mp4 --keep 7", "from 1 to 6"),
        ("bunco-table watch nothing.mp4", "no such file"),
        ("bunco-table --hub 127.0.0.1", "mqtt://NAME:PASSWORD@HOST:PORT"),
        ("bunco-table --settings no-such-file", "Cannot use no-such-file"),
        ("bunco-table check --camera a.avi --settings no-such-file", "Cannot use no-such-file"),
        ("bunco-table --settings no-such-file check", "Cannot use no-such-file"),
        ("bunco-hub flash --lamps /dev/no-such-pico", "Cannot write to the Pico"),
        ("bunco-hub pair --data no-such-folder", "Start it first"),
    ],
)
def test_a_bad_option_gets_one_line(arguments, words):
    assert_one_line(run(*arguments.split()), words)


@pytest.mark.parametrize("content", [b"", b"not a picture", b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0"])
def test_an_unreadable_image_is_named_and_the_others_are_still_read(tmp_path, content):
    bad, good = tmp_path / "bad.jpg", tmp_path / "Zoë's dice.png"
    bad.write_bytes(content)
    cv2.imwrite(str(good), still([1, 3, 4]))
    result = run("bunco-table", "read", bad, good, "--json")
    assert_one_line(result, "bad.jpg: it is not a picture")
    assert json.loads(result.stdout) == {"file": str(good), "dice": [1, 3, 4], "sure": True}


def test_watch_follows_the_keep_rule_and_names_a_file_that_is_no_video(tmp_path):
    (tmp_path / "bad.mp4").write_text("not a video")
    clip = film(tmp_path / "keep.avi", [[2, 5, 6], [1, 2], [4], [3, 3, 6]], keep=2)
    result = run("bunco-table", "watch", tmp_path / "bad.mp4", clip, "--keep", 2, "--json")
    assert_one_line(result, "bad.mp4: it is not a video")
    throws = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(throw["dice"], throw["sure"]) for throw in throws] == [
        ([2, 5, 6], True),
        ([1, 2], True),
        ([4], True),
        ([3, 3, 6], True),
    ]
    assert 1.2 < throws[0]["t"] < 1.7


@pytest.mark.parametrize("option", ["--port", "--mqtt-port"])
def test_a_busy_port_gets_one_line(tmp_path, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        free = ["--data", tmp_path, "--bind", "127.0.0.1", "--port", 0, "--mqtt-port", 0]
        result = run("bunco-hub", *free, option, taken.getsockname()[1])
    assert_one_line(result, f"Address already in use. Choose another {option}")


def test_a_second_hub_on_the_same_data_is_refused(hub):
    result = run("bunco-hub", "--data", hub.data, "--bind", "127.0.0.1", "--port", 0, "--mqtt-port", 0)
    assert_one_line(result, "Another program is using")


@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_a_wrong_password_gets_one_line_and_the_good_pairing_is_kept(hub, start, tmp_path):
    code, options = hub.pair(), ["--data", tmp_path / "table", "--camera", film(tmp_path / "empty.avi", [])]
    table = start("bunco-table", "--hub", code, *options)
    table.wait_for("Joined")
    assert table.stop() == 0
    wrong = code.replace(Login.parse(code).password, "wrong")
    assert_one_line(run("bunco-table", "--hub", wrong, *options), "refused the password of table-1")
    start("bunco-table", *options).wait_for("Joined")


def test_a_missing_camera_gets_one_line_and_is_shown_to_the_host(hub, start, tmp_path):
    host, table = hub.host(), start("bunco-table", "--hub", hub.pair(), "--data", tmp_path / "t", "--camera", NO_CAMERA)
    until(lambda: "no camera" in str(host.view("host")["devices"]))
    complaints = [line for line in table.said.splitlines() if "Joined" not in line]
    assert complaints == [f"bunco-table: There is no camera at {NO_CAMERA}. Check its cable. Still trying."]


@needs_mosquitto
@pytest.mark.parametrize("hub", ["mosquitto"], indirect=True)
def test_mosquitto_is_started_again_if_it_dies_and_dies_with_a_killed_hub(hub):
    host, process = hub.host(), psutil.Process(hub.program.process.pid)
    host.do("add_players", names="Linda\nPat")
    (first,) = process.children()
    first.kill()
    (second,) = until(lambda: [child for child in process.children() if child != first])
    until(lambda: second.name() == "mosquitto")
    process.kill()
    until(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)
    hub.start()
    assert [row["name"] for row in host.view("board")["standings"]] == ["Linda", "Pat"]


def test_a_hub_joins_a_broker_that_runs_elsewhere(hub, start, tmp_path):
    code, password = hub.pair(), (hub.data / "hub-password").read_text()
    url = f"mqtt://hub:{password}@127.0.0.1:{hub.mqtt_port}"
    joined = RunningHub(start, tmp_path / "joined", url)
    assert Login.parse(joined.pair()).port == hub.mqtt_port
    host = joined.host()
    start("bunco-table", "--hub", code, "--data", tmp_path / "t", "--camera", NO_CAMERA)
    until(lambda: "no camera" in str(host.view("host")["devices"]))
    options = ["--data", tmp_path / "refused", "--bind", "127.0.0.1", "--port", 0]
    refused = run("bunco-hub", *options, "--broker", url.replace(password, "wrong"))
    assert (refused.returncode, refused.stderr.count("refused the password of hub")) == (1, 1)


@pytest.mark.parametrize("name", ["bunco-hub", "bunco-table", "bunco-demo", "bunco-install"])
@pytest.mark.installed
def test_help_and_version_load_none_of_the_libraries(name, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    version, usage = run(name, "--version"), run(name, "--help")
    assert (version.stdout, usage.stdout.lower().split()[:2]) == (f"{name} {VERSION}\n", ["usage:", name])
    assert not re.search(r"\| +(pydantic|numpy|aiohttp|asyncio|gpiozero)\n", version.stderr + usage.stderr)


@pytest.mark.parametrize(
    ("line", "under_way"),
    [
        ("bunco-hub --data . --bind 127.0.0.1 --port 0 --mqtt-port 0", "Host's page"),
        ("bunco-hub check --data . --bind 127.0.0.1 --port 0 --mqtt-port 0", "y/n"),
        (f"bunco-table --data . --camera {NO_CAMERA}", "no camera"),
        (f"bunco-table --data . --camera {NO_CAMERA} --hub mqtt://a:b@127.0.0.1:9", "Nothing answers"),
        ("bunco-demo --tables 1 --broker embedded", "Ctrl-C"),
    ],
)
def test_ctrl_c_stops_a_command_quietly_and_leaves_nothing_running(start, tmp_path, monkeypatch, line, under_way):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER", "true")
    program = start(*line.split(), before=["env", "--default-signal=INT"])
    program.wait_for(under_way)
    children = psutil.Process(program.process.pid).children()
    program.process.send_signal(signal.SIGINT)
    assert program.process.wait(15) in (0, 130)
    assert not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children)
