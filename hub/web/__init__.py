"""The pages, their live feeds and the host's commands."""
