"""A backup as plain text, which browsers save without question. Chrome holds back a zip that comes over plain HTTP."""

import base64
import binascii
import codecs

from hub.store.backup import MAX_BYTES

MAX_TEXT_BYTES = MAX_BYTES * 7 // 5
_HEADING = b"This is a backup from a Bunco hub. To use it, tap More and then Restore one. Do not change it."


def as_text(packed: bytes) -> bytes:
    return _HEADING + b"\n\n" + base64.encodebytes(packed)


def packed_from(file: bytes) -> bytes:
    """Any other file comes back as it is. Mail may have changed the line endings, and the zip notices all else."""
    text = file.removeprefix(codecs.BOM_UTF8)
    try:
        return base64.b64decode(text[len(_HEADING) :]) if text.startswith(_HEADING) else file
    except binascii.Error:
        return file
