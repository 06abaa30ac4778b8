"""The hub's lamps, and a Pi's Wi-Fi."""
