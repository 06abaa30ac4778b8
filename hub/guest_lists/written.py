"""Reads a list without columns: names as people type them, in a note or a mail."""

import re
from typing import NamedTuple

from hub.guest_lists import columns, meanings, names
from hub.guest_lists.asking import Asker, Guess
from hub.guest_lists.lines import Line, quoted
from hub.guest_lists.sheets import Row

_LABELLED = re.compile(r"([^\W\d][^:,;<@]{0,59}):(?!//|\d\d)\s*(.*)", re.DOTALL)
_MAIL_HEADER = re.compile(r"from|subject|date|sent|when|where|time|reply-to|notes?|(sub|grand )?totals?", re.IGNORECASE)
_TITLE = re.compile(
    r"[#=*_-]{2,} ?\w.*[=*_-]{2}|.*\b(bunco|bunko|(guest|player|sign.?up|wait(ing)?) ?list|roster|rsvps?)\b.*"
    r"|(head )?table \w+|subs|substitutes|regulars|(not )?(coming|attending|paid)|unpaid|maybes?|yes|no|regrets"
    r"|(still )?(owes?|owing|to pay)|cancell?ed|declined|can.?t (come|make it)",
    re.IGNORECASE,
)
_HEAD_COUNT = re.compile(r"\d+ (players|people|guests|tables|ladies|total|in all|so far)\b", re.IGNORECASE)
_FOR_EVERYONE = re.compile(r"to|b?cc|(head )?table \w+|subs|substitutes|regulars|(not |un)paid", re.IGNORECASE)


class _Labelled(NamedTuple):
    label: str
    rest: str


def is_heading(text: str) -> bool:
    return not _labelled(text).rest


def _labelled(text: str) -> _Labelled:
    """A heading has only a label. "Table 1: Ada, Bea" has both, and "Ada: paid" has none."""
    if found := _LABELLED.fullmatch(text):
        label, rest = found[1].strip(), found[2]
        if not (rest and names.is_note(rest)) or _MAIL_HEADER.fullmatch(label) or _FOR_EVERYONE.fullmatch(label):
            return _Labelled(label, rest)
    elif text.endswith(":") or columns.is_name_heading(text) or ("," not in text and _TITLE.fullmatch(text[:200])):
        return _Labelled(text.strip("#=*_-: ") or text, "")
    return _Labelled("", text)


def _under(heading: str) -> Guess:
    if columns.is_name_heading(heading) or _FOR_EVERYONE.fullmatch(heading):
        return Guess(True)
    return meanings.coming(heading)


def heed_headings(lines: list[Line], headings: list[str], asker: Asker) -> None:
    """Each line stands under one of `headings`, which may say that its people are not coming, or have paid."""
    headed = [(line, heading) for line, heading in zip(lines, headings, strict=True) if heading and line.guests]
    distinct = {heading for _, heading in headed}
    is_a_title = len(distinct) == 1 and len(headed) == sum(bool(line.guests) for line in lines)
    if is_a_title and _under(*distinct).yes:
        coming = dict.fromkeys(distinct, True)
    else:
        coming = asker.sort("Under which headings are people coming?", (heading for _, heading in headed), _under)
    for line, heading in headed:
        if not coming[heading]:
            line.leave_out(f"It is under {quoted(heading)}.")
        elif "paid" in heading.lower():
            paid = meanings.paid(heading).yes
            line.named = [guest._replace(paid=paid) if guest.paid is None else guest for guest in line.named]


def _with_broken_names_rejoined(texts: list[str]) -> list[str]:
    """A mail program wraps a long line of whole names at any space, even one in the middle of a name."""
    rejoined = list(texts)
    for at in range(1, len(texts)):
        above, (word, _, below) = rejoined[at - 1], texts[at].partition(", ")
        if below and word.isalpha() and re.search(r"\w \w+, [^\W\d]+$", above) and re.match(r"[^\s,]+ \w", below):
            rejoined[at - 1 : at + 1] = f"{above} {word},", below
        elif re.search(r">[,;] [^<>]*[^\s,;<>]$", above) and (
            rest := re.match(r"([^<>]*<[^<>]*>[,;]?) ?(.*)", texts[at])
        ):
            rejoined[at - 1 : at + 1] = f"{above} {rest[1]}", rest[2]
    return rejoined


def read(rows: list[Row], asker: Asker) -> list[Line]:
    texts = ["\t".join(row.cells) for row in rows]
    rejoined = _with_broken_names_rejoined(texts)
    split = _with_headings_in_capitals([_labelled(text) for text in rejoined])
    one_each = bool(split) and not split[0].rest and split[0].label.lower().endswith("name")
    surname_first = names.asks_if_surname_first([each.rest for each in split if each.rest], asker, one_each)
    lines: list[Line] = []
    headings, section, own = [], "", ""
    for row, text, whole, (label, rest) in zip(rows, texts, rejoined, split, strict=True):
        line = Line.of(row, gist=whole)
        if whole != text:
            line.doubts.append("A name seems to run over two lines, and was joined.")
        runs_on = bool(lines) and lines[-1].text.endswith(",")
        own = label or (own if runs_on else "")
        if lines and names.is_nobody(text):
            line.unread = "It names nobody."
            line.doubts.append("If it stands for a guest, give her a name.")
        elif not whole:
            line.unread = "It is the end of the name on the line above."
        elif not rest:
            line.heading, section = True, label
        elif _MAIL_HEADER.fullmatch(label) or _HEAD_COUNT.match(text):
            line.unread = "It does not look like a name."
        else:
            _name(line, rest, surname_first)
        lines.append(line)
        headings.append(own or section)
    heed_headings(lines, headings, asker)
    _doubt_a_signature(lines)
    return lines


def _with_headings_in_capitals(split: list[_Labelled]) -> list[_Labelled]:
    """Where one heading is in capitals and most names are not, the other lines in capitals are headings too."""
    has_such_a_heading = any(label.isupper() and not rest for label, rest in split)
    in_capitals = sum(rest.isupper() for _, rest in split)
    if not has_such_a_heading or in_capitals > sum(bool(rest) for _, rest in split) / 3:
        return split
    return [
        _Labelled(rest, "") if not label and rest.isupper() and " " in rest else _Labelled(label, rest)
        for label, rest in split
    ]


def _doubt_a_signature(lines: list[Line]) -> None:
    """In a letter, the last paragraph is seldom a list, if an earlier one was."""
    breaks = [at for at in range(1, len(lines)) if lines[at].number > lines[at - 1].number + 1]
    if not breaks or lines[0].named or lines[0].heading or lines[breaks[-1]].heading:
        return
    if any(line.guests for line in lines[: breaks[-1]]):
        for line in lines[breaks[-1] :]:
            if line.guests:
                line.doubts.append("It may be part of a signature.")


def _name(line: Line, text: str, surname_first: bool) -> None:
    found = names.people_in(text, surname_first)
    line.named, line.unread = found.guests, found.unread
    line.doubts += found.doubts
    if not found.guests and "@" in text:
        line.unread = "It has an e-mail address, but no name."
        line.doubts.append("If she is coming, give her a name.")
