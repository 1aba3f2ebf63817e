"""How reports write times and counts."""


def clock(seconds: float) -> str:
    """`1:05:07`, as video players show it."""
    minutes, second = divmod(int(max(seconds, 0)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
