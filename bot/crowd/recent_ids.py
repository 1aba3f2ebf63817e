"""The ids of the latest messages, by which one that comes twice is known."""


class RecentIds:
    """Holds the last `capacity` ids added, and at most twice as many."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._newer: set[str] = set()
        self._older: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self._newer or key in self._older

    def add(self, key: str) -> bool:
        """Whether it is new."""
        is_new = key not in self._newer and key not in self._older
        if len(self._newer) >= self._capacity:
            self._older, self._newer = self._newer, set()
        self._newer.add(key)
        return is_new
