#!/bin/sh
# Double-click this file to start Bunco. If the Mac will not open it, see docs/installing.md.
start="$(dirname "$0")/tools/start.sh"
[ -f "$start" ] && exec sh "$start" "$@"
echo "This file must stay in Bunco's folder. Unpack the whole zip, and double-click it there."
exit 1
