"""Stands in for pyserial's listing of ports, which calls a function that Debian 12's Wine lacks."""


def comports(include_links=False):
    return []
