"""Reading who is coming."""
