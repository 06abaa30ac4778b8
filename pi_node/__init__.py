"""A table: its camera, buttons, lamps, display and journal."""
