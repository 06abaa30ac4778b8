"""From camera frames to throws. `docs/reading.md` tells how it works."""
