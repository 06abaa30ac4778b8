"""What can be amiss at a table or at the hub. A trouble is passed on as its kind and detail, and worded only here."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bunco.model import Frozen

MAX_DETAIL = 300

TroubleKind = Literal[
    "dark",
    "covered",
    "knocked",
    "blurred",
    "moved",
    "too_far",
    "too_near",
    "too_slanted",
    "poor_dice",
    "never_read",
    "no_camera",
    "phone_stalled",
    "no_display",
    "no_hub",
    "not_paired",
    "copied",
    "cannot_save",
    "sheet_full",
    "journal_damaged",
    "score_differs",
    "other_version",
    "hub_cannot_save",
    "no_broker",
    "few_connections",
    "no_lamps",
    "history_damaged",
    "history_mended",
    "history_short",
    "history_gone",
    "codes_changed",
    "hosts_signed_out",
    "screen_key_changed",
    "wifi_forgotten",
    "pairing_lost",
    "file_replaced",
]
ABOUT_THE_HISTORY: tuple[TroubleKind, ...] = ("history_damaged", "history_mended", "history_short", "history_gone")


class _Words(NamedTuple):
    headline: str  # for a table's display and the board
    sentence: str  # for the host; the detail goes where it has {}


_WORDS: dict[TroubleKind, _Words] = {
    "dark": _Words("Too dark", "Too dark. Put more light on the dice."),
    "covered": _Words("Covered", "Covered. Something is between the camera and the dice."),
    "knocked": _Words("Knocked", "Knocked. Put the tray back under the camera."),
    "blurred": _Words("Out of focus", "Out of focus. Wipe the lens or refocus it."),
    "moved": _Words("Camera moved", "Camera moved. Stand it firmly over the table, where it can see the dice."),
    "too_far": _Words("Too far", "Too far. Bring the camera nearer, to about 30 cm (12 inches) from the dice."),
    "too_near": _Words("Too near", "Too near. Raise the camera, to about 30 cm (12 inches) from the dice."),
    "too_slanted": _Words("Too slanted", "Too slanted. Put the camera more nearly above the dice, looking down."),
    "poor_dice": _Words("Poor dice", "Poor dice. Many throws cannot be read. Try other dice, or more light."),
    "never_read": _Words(
        "Misreading", "Misreading. No die has been read as a {}. Throw one to check, or try other dice."
    ),
    "no_camera": _Words("No camera", "{}"),
    "phone_stalled": _Words(
        "Camera stopped",
        "Camera stopped, so do not throw. Unlock its phone, and check its page and its Wi-Fi.",
    ),
    "no_display": _Words("No display", "The display does not answer: {}."),
    "no_hub": _Words("No hub", "The table cannot reach the hub."),
    "not_paired": _Words("Not paired", "The hub does not know this table. Pair it again."),
    "copied": _Words(
        "Has a copy", "A second Pi has a copy of this one's card or code, and was refused. Pair it with Add a table."
    ),
    "cannot_save": _Words("Cannot save", "Cannot save, so nothing counts: {}."),
    "sheet_full": _Words("Sheet is full", "This round's sheet is full. The host must type its result."),
    "journal_damaged": _Words(
        "Check the score", "Check the score. This table's journal was damaged, and its last throws may be missing."
    ),
    "score_differs": _Words("Scores differ", "Its score differs from the hub's. The hub's counts."),
    "other_version": _Words("Another version", "It runs version {}, which is not the hub's."),
    "hub_cannot_save": _Words("Cannot save", "The hub cannot save, so the game is held: {}."),
    "no_broker": _Words("No broker", "The hub cannot reach its broker, so no table can report."),
    "few_connections": _Words(
        "Hub is full",
        "This computer allows the hub only {} connections, so some tables keep dropping off. Use paper at each table"
        " that is not connected, or run the hub on another computer.",
    ),
    "no_lamps": _Words("No lamps", "The rotation lamps are off: {}."),
    "history_damaged": _Words(
        "Damaged", "The hub's saved nights are damaged ({}). Tap Mend them. That holds up the scores for a moment."
    ),
    "history_mended": _Words(
        "Mended", "The hub's saved nights were damaged ({}), and it has mended them. Nothing seems to be missing."
    ),
    "history_short": _Words(
        "Play is missing",
        "The hub's saved nights were damaged {}. Camera tables send this round's throws again. Check the round and the"
        " scores, or restore a backup.",
    ),
    "history_gone": _Words(
        "Nights are missing",
        "The hub's saved nights were damaged ({}), and none could be read. Restore a backup if you have one.",
    ),
    "codes_changed": _Words(
        "New codes",
        "The hub's file {} was damaged, so the tables and volunteers have new codes. Print new signs, and let their"
        " phones scan the new codes.",
    ),
    "hosts_signed_out": _Words(
        "Signed out", "The hub's file {} was damaged. Any second host must be added again, under Set-up."
    ),
    "screen_key_changed": _Words(
        "New key",
        "The hub's file {} was damaged, and has been replaced. If the TV shows no board, switch the hub off and on.",
    ),
    "wifi_forgotten": _Words(
        "Wi-Fi forgotten",
        "The hub's file {} was damaged. When you next add a table, tell it again which Wi-Fi to join.",
    ),
    "pairing_lost": _Words(
        "Not paired",
        "The hub's password for {} was damaged. Pair that table again: tap Tables, then Add a table.",
    ),
    "file_replaced": _Words("Replaced", "The hub's file {} was damaged, and has been replaced. You need do nothing."),
}


class Trouble(Frozen):
    kind: TroubleKind
    detail: Annotated[str, Field(max_length=MAX_DETAIL)] = ""  # such as the cause, in the system's own words

    @classmethod
    def of(cls, kind: TroubleKind, detail: object = "") -> "Trouble":
        return cls(kind=kind, detail=str(detail)[:MAX_DETAIL])

    @property
    def headline(self) -> str:
        return _WORDS[self.kind].headline

    @property
    def sentence(self) -> str:
        return _WORDS[self.kind].sentence.format(self.detail)
