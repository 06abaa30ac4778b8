"""MicroPython for the Pico. Only `main.py` and `patterns.py` go onto it."""
