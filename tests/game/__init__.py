"""The pure game in `bunco/`."""
