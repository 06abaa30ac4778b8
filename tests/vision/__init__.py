"""From camera frames to throws."""
