"""What to buy, wire, print and install. `python -m hardware` makes the manual's tables, diagrams and the models."""
