"""The room: the night's record, the bell, the lamps, the broker and the pages."""
