"""Makes what would otherwise drift: the manual's pictures and examples, and what the pages share with Python."""
