"""The hub in a console of its own, and the file that a host double-clicks."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.helpers.phone import Phone
from tests.helpers.places import ROOT
from tests.helpers.programs import command, until

LAUNCHER = "Start Bunco on Windows.bat"


def batch_file(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(["@echo off", *lines, ""]))
    return path


def test_the_start_page_opens_twice_for_two_starts_and_ctrl_c_ends_the_hub_tidily(tmp_path, monkeypatch):
    (opened := tmp_path / "opened").touch()
    (browser := tmp_path / "browser.py").write_text(f"import sys; print(sys.argv[1], file=open({str(opened)!r}, 'a'))")
    monkeypatch.setenv("BROWSER", f'"{Path(sys.executable).as_posix()}" "{browser.as_posix()}" %s')
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    for name in ("XDG_DATA_HOME", "SSH_CONNECTION"):
        monkeypatch.delenv(name, raising=False)
    ctrl_c = tmp_path / "ctrl-c"
    line = [
        sys.executable,
        Path(__file__).with_name("console.py"),
        ctrl_c,
        *command("bunco-hub", "--bind", "127.0.0.1"),
    ]

    with ExitStack() as stack:
        hub = stack.enter_context(subprocess.Popen(line, creationflags=subprocess.CREATE_NO_WINDOW))
        stack.callback(ctrl_c.touch)
        (page,) = until(lambda: opened.read_text().split())
        url, _, key = page.partition("/start#")
        Phone(url).signed_in(Phone(url).view(f"start?key={key}")["code"]).do("add_players", names="Linda")
        assert subprocess.run(line, creationflags=subprocess.CREATE_NO_WINDOW, timeout=60).returncode == 0
        assert opened.read_text().split() == [page, page]
    assert hub.returncode == 130
    assert sorted(path.name for path in (tmp_path / "bunco" / "hub").glob("nights*")) == [
        "nights.sqlite",
        "nights.sqlite-mark",
    ]


class Laptop:
    """It has no uv. Its PowerShell downloads one that notes what it is asked, and fails at what `failing` names."""

    def __init__(self, folder):
        self.kit, self._folder = folder / "Zoe's kit (1) & more", folder
        self.kit.mkdir()
        for name in (LAUNCHER, "pyproject.toml"):
            shutil.copy(ROOT / name, self.kit)
        self._asked = folder / "asked"
        uv = batch_file(folder / "uv.bat", f'echo %*>>"{self._asked}"', 'if "%1"=="%FAILING%" exit /b 2', "exit /b 0")
        batch_file(
            folder / "programs" / "powershell.bat",
            f'echo download>>"{self._asked}"',
            'if "%FAILING%"=="download" exit /b 1',
            'mkdir "%UV_UNMANAGED_INSTALL%"',
            f'copy "{uv}" "%UV_UNMANAGED_INSTALL%\\uv.bat" >nul',
        )

    def double_click(self, failing="nothing"):
        self._asked.write_text("")
        folder = str(self._folder)
        own = {"PATH": f"{folder}\\programs", "LOCALAPPDATA": folder, "USERPROFILE": folder, "FAILING": failing}
        line = f'"{os.environ["COMSPEC"]}" /c call "{self.kit / LAUNCHER}"'
        result = subprocess.run(line, env=os.environ | own, input="\n", capture_output=True, text=True, timeout=60)
        return result, [asked.strip() for asked in self._asked.read_text().splitlines()]


def test_the_launcher_gets_uv_once_and_starts_the_hub_without_the_development_packages(tmp_path):
    laptop = Laptop(tmp_path)
    for downloads in (1, 0):
        result, asked = laptop.double_click()
        assert (result.returncode, asked.count("download")) == (0, downloads), result
        assert {"sync", "--no-dev", "--offline"} <= set(asked[-2].split())
        assert asked[-1] == "run --no-sync python -m hub.cli"


@pytest.mark.parametrize(
    ("failing", "words"),
    [
        ("download", "needs the internet"),
        ("sync", "could not be installed"),
        ("run", "has stopped"),
        ("zip", "Extract All"),
    ],
)
def test_the_launcher_says_what_went_wrong_and_waits(tmp_path, failing, words):
    laptop = Laptop(tmp_path)
    if failing == "zip":  # Explorer takes only the one file out
        (laptop.kit / "pyproject.toml").unlink()
    result, _ = laptop.double_click(failing)
    assert result.returncode == 1
    assert "any key" in result.stdout.partition(words)[2], result
