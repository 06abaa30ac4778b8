"""The manual, and all else that is made from the code."""
