"""Nights on a real hub and real tables: the commands, and what their facts add up to."""
