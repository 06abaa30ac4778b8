"""A phone that is a table's camera is a device like a Pi, named for the one table whose code let it in."""

_PREFIX = "camera-"


def camera_of(table: int) -> str:
    return f"{_PREFIX}{table}"


def table_of(device: str) -> int | None:
    """None for a Pi."""
    return int(device.removeprefix(_PREFIX)) if device.startswith(_PREFIX) else None
