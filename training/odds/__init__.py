"""Fits the odds that dice were thrown to simulated play: `uv run --group training python -m training.odds`."""
