#!/bin/sh
# Gets uv and the kit's libraries if need be, and starts bunco-hub. The Mac's and Linux's files to double-click run this.
# Only the first start needs the internet.

fail() {
  printf '\n%s\n' "$1" >&2
  if [ -t 0 ]; then
    printf 'Press Enter to close this window. '
    read -r _
  fi
  exit 1
}

get_uv() {
  echo "Getting uv, which installs Python for Bunco..."
  address=https://astral.sh/uv/install.sh
  installer=$(curl --fail --silent --show-error --location "$address" || wget --quiet -O - "$address") || return
  printf '%s\n' "$installer" | UV_UNMANAGED_INSTALL="$home/uv" sh
}

install_locked() {
  uv sync --frozen --no-dev --no-install-project --no-build --python 3.11 "$@"
}

# The locked libraries are not made for Intel Macs or an older macOS, so those take the newest that are.
install_what_fits() {
  [ -x "$UV_PROJECT_ENVIRONMENT/bin/python" ] || uv venv --python 3.11 "$UV_PROJECT_ENVIRONMENT" "$@" || return
  uv pip install --python "$UV_PROJECT_ENVIRONMENT" --only-binary :all: --requirement pyproject.toml "$@"
}

install() {
  install_locked "$@" || { [ "$(uname)" = Darwin ] && install_what_fits "$@"; }
}

cd "$(dirname "$0")/.." || fail "Bunco's folder cannot be opened."

# Outside the project's folder, which may be synced to a cloud, or replaced by a newer one.
case $(uname) in
  Darwin) home="$HOME/Library/Application Support/bunco-program" ;;
  *) home="${XDG_DATA_HOME:-$HOME/.local/share}/bunco-program" ;;
esac
export UV_PROJECT_ENVIRONMENT="$home/libraries"
export PYTHONPATH="$PWD" # the kit runs from this folder, so nothing has to be built
PATH="$home/uv:$PATH:$HOME/.local/bin"

if ! uv --version >/dev/null 2>&1; then
  get_uv
  uv --version >/dev/null 2>&1 || fail "Bunco could not get uv. The first start needs the internet: connect, and try again."
fi

echo "Starting Bunco..."
if ! install --offline >/dev/null 2>&1; then
  echo "Getting Bunco's libraries. This takes a few minutes, and only the first time."
  install || fail "Bunco could not be installed. The lines above say why. The first start needs the internet."
fi

uv run --no-sync python -m hub.cli "$@"
case $? in
  0 | 130) ;; # stopped, or Ctrl-C
  *) fail "Bunco has stopped. The lines above say why." ;;
esac
