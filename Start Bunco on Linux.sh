#!/bin/sh
# Double-click this file to start Bunco, or right-click it and choose Run as a Program.
me=$(readlink -f "$0")

# A file manager gives it no window in which to read an error, or to stop the hub.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# = 0 ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
    # shellcheck disable=SC2086  # each is a program and its option
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$me"
  done
fi

start="$(dirname "$me")/tools/start.sh"
[ -f "$start" ] && exec sh "$start" "$@"
echo "This file must stay in Bunco's folder. Unpack the whole zip, and double-click it there."
[ -t 0 ] && read -r _
exit 1
