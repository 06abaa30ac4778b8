"""A phone as a table's camera: how well and how soon it scores, what it sends, and what it costs the hub."""
