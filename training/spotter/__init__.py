"""Makes the spotter, which sees hands and moving dice: `uv run --group training python -m training.spotter`."""
