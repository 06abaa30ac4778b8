"""E-mail addresses and phone numbers, which are never part of a name: anyone on the Wi-Fi can read the names."""

import re

# Each can begin only where a word does, so that a long word is not searched again from every letter.
EMAIL = re.compile(
    r"""(?<![^\s<>()\[\],;:"])(?:mailto:)?[^\s<>()\[\],;:"@]+(?:@| @ (?=[\w-]+\.\w))[\w-]+(?:\.[\w-]+)*"""
)
_DIGITS = re.compile(r"(?<![\d+])\+?\(?\d(?:[ .()/\u2010-\u2015-]{0,3}\d){6,}(?: ?(?:x|ext\.?) ?\d{1,5}\b)?")
_DATE = re.compile(r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})( \d\d?)?")
_MAY_HAVE_ONE = re.compile(r"[\d@]").search
MARK = "\x1f"
_MARKED = re.compile(
    rf"[(\[]?(?:\b(?:e-?mail|phone|tel|cell|mobile|ph)\b[.:]? ?)?[<(\[]?{MARK}(?:[ ,;/]*{MARK})*[>)\]]?", re.IGNORECASE
)
_JOINERS = " ,;:/|-–—"


def _replaced(text: str, email: str, phone: str) -> str:
    if "@" in text:
        text = EMAIL.sub(email, text)
    return _DIGITS.sub(lambda digits: digits[0] if _DATE.fullmatch(digits[0]) else phone, text)


def masked(text: str) -> str:
    """For showing a row of a list to the host. Any long number is hidden, since it may be a phone's."""
    return _replaced(text, "…@…", "###")


def marked(text: str) -> str:
    """With `MARK` in the place of each, and of its label and brackets."""
    return _MARKED.sub(MARK, _replaced(text, MARK, MARK)) if _MAY_HAVE_ONE(text) else text


def removed(text: str) -> str:
    pieces = marked(text).split(MARK)
    if len(pieces) == 1:
        return text
    return " ".join(filter(None, (piece.strip(_JOINERS) for piece in pieces)))
