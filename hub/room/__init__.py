"""The running hub: the one owner of the night, and the parts put together around it."""
