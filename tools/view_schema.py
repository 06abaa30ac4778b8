"""Prints every page's view as one JSON Schema, from which `.ci/pages` makes the scripts' types."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from hub.reports.season import SeasonView
from hub.web.views.backups import AutomaticBackupsView
from hub.web.views.board import BoardView, ScreenView
from hub.web.views.camera import AimView
from hub.web.views.card import CardView, NamesView
from hub.web.views.check_in import CheckInView
from hub.web.views.console import ConsoleView
from hub.web.views.event import PrintoutsView
from hub.web.views.follower import FollowerView
from hub.web.views.guest_list import ImportPreview
from hub.web.views.sheet import SheetView
from hub.web.views.start import StartView
from hub.web.views.summary import SummaryView
from hub.web.views.table_page import TablePageView

AnyView = (
    AimView
    | AutomaticBackupsView
    | BoardView
    | CardView
    | CheckInView
    | ConsoleView
    | FollowerView
    | ImportPreview
    | NamesView
    | PrintoutsView
    | ScreenView
    | SeasonView
    | SheetView
    | StartView
    | SummaryView
    | TablePageView
)


class _ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """Each title would become a type of its own."""
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A model's fields are always sent, whatever their defaults."""
        return field["type"] == "model-field" or super().field_is_required(field, total)

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """In the older form, which is the one that the converter knows."""
        made = super().tuple_schema(schema)
        if "prefixItems" in made:
            made["items"] = made.pop("prefixItems")
        return made


def schema() -> JsonSchemaValue:
    views = TypeAdapter[Any](AnyView).json_schema(mode="serialization", schema_generator=_ForTypeScript)
    return {"title": "AnyView", **views}


if __name__ == "__main__":
    print(json.dumps(schema()))
