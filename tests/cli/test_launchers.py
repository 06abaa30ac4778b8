"""The files that a host double-clicks on a Mac and on Linux. `tests/windows/` has the third."""

import shutil
from contextlib import closing

import pytest

from tests.helpers.desktop import Desktop, script
from tests.helpers.places import ROOT

LAUNCHERS = {"Darwin": "Start Bunco on Mac.command", "Linux": "Start Bunco on Linux.sh"}


class Laptop(Desktop):
    """It has no uv. What it downloads is one that notes what it is asked, and fails at what `failing` names."""

    def __init__(self, folder, system):
        super().__init__(folder)
        self.kit, self._asked, self._launcher = folder / "Zoë's kit (1)", folder / "asked", LAUNCHERS[system]
        (self.kit / "tools").mkdir(parents=True)
        for name in (self._launcher, "tools/start.sh"):
            shutil.copy(ROOT / name, self.kit / name)
        noting = f'echo "$*" >>{self._asked}; case "$FAILING" in *"$1"*) exit 2;; esac'
        uv = script(folder / "uv", noting)
        installer = script(folder / "install", f'mkdir -p "$UV_UNMANAGED_INSTALL"; cp {uv} "$UV_UNMANAGED_INSTALL"')
        script(self.programs / "curl", f"set -- download; {noting}; cat {installer}")
        script(self.programs / "uname", f"echo {system}")
        for program in ("sh", "cat", "cp", "mkdir", "dirname", "readlink", "setsid"):
            (self.programs / program).symlink_to(shutil.which(program))
        self.environment = {"PATH": str(self.programs), "HOME": str(folder / "my home")}

    def double_click(self, failing=""):
        self._asked.write_text("")
        self.environment["FAILING"] = failing
        return self.run([self.kit / self._launcher])

    @property
    def asked(self):
        return self._asked.read_text().splitlines()


@pytest.fixture(params=LAUNCHERS)
def laptop(request, tmp_path):
    with closing(Laptop(tmp_path, request.param)) as made:
        yield made


def test_uv_is_got_once_and_the_hub_starts_without_the_development_packages(laptop):
    for downloads in (1, 0):
        assert laptop.double_click().process.wait(15) == 0
        assert laptop.asked.count("download") == downloads
        assert {"sync", "--no-dev", "--offline"} <= set(laptop.asked[-2].split())
        assert laptop.asked[-1] == "run --no-sync python -m hub.cli"


@pytest.mark.parametrize(
    ("failing", "words"),
    [("download", "could not get uv"), ("sync pip", "could not be installed"), ("run", "has stopped")],
)
def test_what_went_wrong_stays_on_the_screen(laptop, failing, words):
    window = laptop.double_click(failing)
    window.wait_for("Press Enter")
    assert words in window.said
    assert window.process.poll() is None
    window.press_enter()
    assert window.process.wait(15) == 1


def test_a_launcher_that_has_left_its_folder_says_so(laptop):
    shutil.rmtree(laptop.kit / "tools")
    laptop.double_click().wait_for("Unpack the whole zip")


@pytest.mark.parametrize("laptop", ["Darwin"], indirect=True)
def test_a_mac_that_cannot_have_the_locked_libraries_takes_those_that_fit(laptop):
    assert laptop.double_click("sync").process.wait(15) == 0
    assert [line.split()[0] for line in laptop.asked[-4:]] == ["sync", "venv", "pip", "run"]


def test_each_launcher_has_its_systems_line_ends():
    (windows,) = (path.read_bytes() for path in ROOT.glob("*.bat"))
    assert windows.isascii() and windows.count(b"\n") == windows.count(b"\r\n")
    assert not any(b"\r" in (ROOT / name).read_bytes() for name in [*LAUNCHERS.values(), "tools/start.sh"])
