"""The hub's own buttons, buzzer and rotation lamps."""
