"""A memory of ids that stays small through a broadcast of any length."""


class RecentIds:
    """Holds the last `capacity` ids added, and at most twice as many."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._newer: set[str] = set()
        self._older: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self._newer or key in self._older

    def add(self, key: str) -> None:
        if len(self._newer) >= self._capacity:
            self._older, self._newer = self._newer, set()
        self._newer.add(key)
