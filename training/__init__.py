"""Makes the two dice models from rendered pictures alone: `uv run --group training python -m training`."""
