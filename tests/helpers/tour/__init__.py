"""Walks every page through every state. Each stop yields its name and the page, to be checked or photographed."""

from importlib import import_module
from pkgutil import iter_modules

from tests.helpers.tour import walks
from tests.helpers.tour.props import club_months, console, crowd, ticket_list, upload

__all__ = ["TOURS", "club_months", "console", "crowd", "ticket_list", "upload"]

TOURS = [getattr(import_module(f"{walks.__name__}.{file.name}"), file.name) for file in iter_modules(walks.__path__)]
