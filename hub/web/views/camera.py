"""What a camera phone is told in answer to its frames."""

from typing_extensions import TypedDict

from hub.night.camera_phones import camera_of
from hub.room.room import Room


class AimView(TypedDict):
    taken: bool  # if not, it must begin again with a whole picture
    advice: str | None  # what is wrong with the view
    practice: tuple[int, ...] | None  # the latest throw before a round; no dice if it could not be read


def aim(room: Room, table: int, taken: bool) -> AimView:
    condition = room.pis.condition(camera_of(table))
    troubles = condition.troubles if condition else ()
    return {
        "taken": taken,
        "advice": troubles[0].sentence if troubles else None,
        "practice": condition.practice if condition else None,
    }
