#!/usr/bin/env bash
# Runs the reader on 64-bit Arm without a Pi: hardware/try-arm64.sh bookworm|trixie
#
# It takes Debian's arm64 Python and the locked arm64 wheels, and reads a rendered throw on an emulated Cortex-A53, the
# processor of a Zero 2 W. It needs mmdebstrap, qemu-user-static and uv.
set -euo pipefail
suite=${1:?Name the suite: bookworm or trixie}
cd "$(dirname "$0")/.."
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

mmdebstrap --quiet --variant=extract --arch=arm64 --include=python3,libstdc++6 "$suite" "$root"
[ -e "$root/lib" ] || ln -s usr/lib "$root/lib"
version=$(readlink "$root/usr/bin/python3")
uv export --quiet --locked --no-dev --no-emit-project >"$root/wanted"
uv build --quiet --wheel --out-dir "$root"
uv pip install --quiet --target "$root/packages" --python-platform aarch64-manylinux_2_36 --python-version "${version#python}" \
  --only-binary :all: --requirement "$root/wanted"
uv pip install --quiet --target "$root/packages" --no-deps "$root"/*.whl
uv run python -c "import cv2; from tests.helpers.films import still; cv2.imwrite('$root/throw.png', still([2, 4, 5]))"
# onnxruntime asks the kernel what processor it has, and would be told of this machine's.
mkdir -p "$root/proc" "$root/sys/devices/system/cpu"
printf 'processor\t: 0\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: 0xd03\n\n' >"$root/proc/cpuinfo"
for list in possible present online kernel_max; do echo 0 >"$root/sys/devices/system/cpu/$list"; done
cd "$root"
PYTHONPATH=packages qemu-aarch64-static -cpu cortex-a53 -L "$root" "usr/bin/$version" -X faulthandler -c 'from pi_node.main import main; main()' \
  read throw.png --json | tee answer
grep -qF '"dice": [2, 4, 5], "sure": true' answer
