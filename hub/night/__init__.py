"""The facts of a night, and what they add up to. Nothing here decides anything."""
