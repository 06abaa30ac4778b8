"""Virtual players, rendered dice and mock pins around the real table and hub code."""
