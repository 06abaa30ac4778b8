"""Makes the STL files, the pictures of them and the wiring diagrams. It needs OpenSCAD and xvfb-run."""

import argparse
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hardware import printing, tables
from hardware.diagrams import diagram
from pi_node.vision.optics import CAMERAS
from plumbing import TroubleError, cli, settings

DOCS = Path(__file__).parents[1] / "docs"


def _make(args: argparse.Namespace) -> int:
    pins, out = settings.load(args.settings).pins, Path(args.out)
    out.mkdir(parents=True, exist_ok=True)
    for where in ("table", "hub", "pico"):
        (out / f"wiring-{where}.svg").write_text(diagram(pins, where), encoding="utf-8")
    for view in printing.VIEWS:
        printing.picture(view, out / f"{view}.png", args.camera)
    jobs = {name: (name, 1) for name in [*printing.TABLE_PIECES, "hub_box"]}
    jobs |= {f"lamp_board_{first}": ("lamp_board", first) for first in (1, 4, 7, 10)}
    with ThreadPoolExecutor(2) as pool:
        built = pool.map(
            lambda name: printing.build(jobs[name][0], out / f"{name}.stl", args.camera, jobs[name][1]), jobs
        )
        for name, piece in zip(jobs, built, strict=True):
            copies, size = printing.TABLE_PIECES.get(name, 1), " by ".join(map(str, piece.size_mm))
            print(f"{name}.stl: print {copies}, {size} mm, {piece.grams:.0f} g solid")
            if piece.lens_height_mm != CAMERAS[args.camera].height_mm:
                raise TroubleError(
                    "sizes.scad and optics.py disagree about the camera's height. Set height_mm in the settings."
                )
    if args.docs:
        for path in [*out.glob("*.svg"), *out.glob("*.png")]:
            shutil.copy(path, DOCS / "pictures")
        guide = DOCS / "building.md"
        guide.write_text(tables.filled(guide.read_text(encoding="utf-8"), pins), encoding="utf-8")
    return 0


def main() -> None:
    parser = cli.parser("python -m hardware", __doc__)
    parser.add_argument("--out", metavar="DIR", default="build", help="(default: build)")
    parser.add_argument("--camera", choices=CAMERAS, default="imx708", help="sets the mast's height (default: imx708)")
    parser.add_argument("--docs", action="store_true", help="also bring the manual's tables and pictures up to date")
    cli.add_settings(parser)
    args = parser.parse_args()
    cli.run("hardware", lambda: _make(args))


if __name__ == "__main__":
    main()
