"""The broker, and how tables are let in to it."""
