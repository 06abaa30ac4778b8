"""What a camera phone is told in answer to its frames."""

from typing_extensions import TypedDict

from hub.night.camera_phones import camera_of
from hub.night.night import Night
from hub.room.room import Room


class AimView(TypedDict):
    taken: bool  # if not, it must begin again with a whole picture
    idle: str | None  # why its throws do not count, if that is so
    advice: str | None  # what is wrong with the view
    practice: tuple[int, ...] | None  # the latest throw before a round; no dice if it could not be read


def _why_idle(night: Night, table: int) -> str | None:
    if night.table(table) is None:
        return "Not scoring: nobody sits at this table now."
    return "Not scoring until the host taps Back to the camera." if table in night.phones else None


def aim(room: Room, table: int, taken: bool) -> AimView:
    condition = room.pis.condition(camera_of(table))
    troubles = condition.troubles if condition else ()
    return {
        "taken": taken,
        "idle": _why_idle(room.night, table),
        "advice": troubles[0].sentence if troubles else None,
        "practice": condition.practice if condition else None,
    }
