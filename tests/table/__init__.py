"""One table: its sheet, its devices and its questions."""
