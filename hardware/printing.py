"""Builds the printed pieces and their pictures with OpenSCAD, and measures each piece."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plumbing import TroubleError

KIT = Path(__file__).with_name("models") / "kit.scad"
BED_MM = 220
PLA_G_PER_MM3 = 1.24e-3
TABLE_PIECES = {
    "tray_left": 2,
    "tray_right": 2,
    "mast_foot": 1,
    "mast_lower": 1,
    "mast_upper": 1,
    "mast_arm": 1,
    "camera_spacers": 1,
    "table_panel": 1,
}
VIEWS = {"table": "0,0,130,66,0,-32,1350", "hub": "155,30,0,40,0,0,480"}


class Piece(NamedTuple):
    size_mm: tuple[float, ...]
    grams: float  # if it is printed solid
    lens_height_mm: int


def _openscad(out: Path, *options: str, **settings: str | int) -> str:
    defined = [
        f'-D{name}="{value}"' if isinstance(value, str) else f"-D{name}={value}" for name, value in settings.items()
    ]
    screen = ["xvfb-run", "-a"] if out.suffix == ".png" else []
    result = subprocess.run([*screen, "openscad", "-o", out, *options, *defined, KIT], capture_output=True, text=True)
    complaints = re.findall(r"(?:WARNING|ERROR): .*", result.stderr)  # a picture is written in spite of them
    if complaints or result.returncode or not out.stat().st_size:
        raise TroubleError(f"OpenSCAD could not make {out.name}: {(complaints or result.stderr.splitlines()[-1:])[0]}")
    return result.stderr


def build(piece: str, out: Path, camera: str, first_table: int = 1) -> Piece:
    said = _openscad(out, "--export-format=binstl", piece=piece, camera=camera, first_table=first_table)
    facets = np.frombuffer(
        out.read_bytes(), np.dtype([("normal", "3<f4"), ("corners", "(3,3)<f4"), ("spare", "<u2")]), offset=84
    )
    corners = facets["corners"].astype(float)
    size = np.ptp(corners.reshape(-1, 3), axis=0).round(1).tolist()
    if max(size) > BED_MM:
        raise TroubleError(f"{piece} is {max(size)} mm long, and the bed is {BED_MM}.")
    height = re.findall(r"lens_height = (\d+)", said)[0]
    return Piece(tuple(size), abs(np.linalg.det(corners).sum()) / 6 * PLA_G_PER_MM3, int(height))


def picture(view: str, out: Path, camera: str) -> None:
    _openscad(
        out,
        f"--camera={VIEWS[view]}",
        "--imgsize=1100,900" if view == "table" else "--imgsize=1300,420",
        "--colorscheme=Tomorrow",
        piece=view,
        camera=camera,
    )
