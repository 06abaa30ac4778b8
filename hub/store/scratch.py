"""Room for work in hand, in the data folder. Whatever a killed hub left there is swept away at the next start."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = "scratch-"


@contextmanager
def scratch_in(data: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=_PREFIX, dir=data, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def sweep(data: Path) -> None:
    """Only for a hub that knows that no other is using the folder."""
    of_release_0_1_0 = [trial.parent for trial in data.glob("tmp????????/trial")]
    for folder in [*data.glob(f"{_PREFIX}????????"), *of_release_0_1_0]:
        shutil.rmtree(folder, ignore_errors=True)
