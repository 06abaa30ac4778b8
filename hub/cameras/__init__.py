"""Phones that are cameras: the table that reads each one's frames, which runs as a child of the hub."""
