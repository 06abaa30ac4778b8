"""What has happened at a night's door."""

from bunco.arrivals import TableChange
from bunco.model import Frozen


class Door(Frozen):
    used: bool = False  # from then on anyone who is seated may have been told her table
    with_friends: frozenset[int] = frozenset()
    tables_set_out: int | None = None
    sent_over: tuple[TableChange, ...] = ()
