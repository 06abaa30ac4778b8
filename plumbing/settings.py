"""The builder's settings file, for a kit that is wired or lit in its own way."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from bunco.model import Frozen, first_fault
from plumbing import TroubleError
from plumbing.cli import SETTINGS
from plumbing.pins import Pins

MAX_BYTES = 64_000


class CameraSettings(Frozen):
    mains_hz: Literal[50, 60] = 60  # room lights flicker at twice this
    height_mm: Annotated[int, Field(ge=100, le=2000)] | None = None  # of the lens; None is the kit's own mast
    shutter_us: Annotated[int, Field(ge=100, le=33_000)] | None = None
    gain: Annotated[float, Field(ge=1, le=16)] | None = None


class KitSettings(Frozen):
    pins: Pins = Pins()
    camera: CameraSettings = CameraSettings()


def load(path: Path | None) -> KitSettings:
    """With no path, the installer's file if there is one."""
    if path is None and not SETTINGS.exists():
        return KitSettings()
    path = path or SETTINGS
    try:
        with path.open(encoding="utf-8-sig") as file:
            if len(text := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise ValueError(f"it is larger than {MAX_BYTES // 1000} kB")
        return KitSettings.model_validate(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        cause = first_fault(error) if isinstance(error, ValidationError) else str(error)
        raise TroubleError(f"Cannot use the settings in {path}: {cause.rstrip('.')}.") from None
