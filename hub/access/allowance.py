"""A limit on how often each phone or table may try something."""

from collections.abc import Hashable


class Allowance:
    """So many tries from each source in each window of time."""

    def __init__(self, tries: int, window_s: float) -> None:
        self._tries, self._window_s = tries, window_s
        self._used: dict[Hashable, tuple[float, int]] = {}  # since when, and how many; the oldest first

    def allows(self, source: Hashable, now_s: float, tries: int = 1) -> bool:
        while self._used and now_s - next(iter(self._used.values()))[0] >= self._window_s:
            del self._used[next(iter(self._used))]
        since_s, used = self._used.get(source, (now_s, 0))
        self._used[source] = since_s, used + tries
        return used + tries <= self._tries

    def refund(self, source: Hashable) -> None:
        self._used[source] = self._used[source][0], self._used[source][1] - 1
