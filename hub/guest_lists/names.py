"""The people in one line or cell, apart from the numbering, addresses and notes that are written around them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bunco import contacts
from bunco.contacts import MARK
from bunco.players import tidy_name
from hub.guest_lists import meanings
from hub.guest_lists.asking import Asker, Guess, digest
from hub.guest_lists.lines import MAX_QUANTITY, Guest, quoted

MOST_WORDS = 5
_NUMBERING = re.compile(r"^(\(?#?\d{1,4}(\s*[.):-]+\s*|\s+)|(\[[ xX]?\]|[-*>–—])\s+|[•·▪◦☐☑✓✔✅]\s*|[-*](?=\w))(?=\D)")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|md|phd|rn|esq)\.?", re.IGNORECASE)
_ENCLOSED = r'"[^"]{0,200}"|\([^()]{0,200}\)'
_BETWEEN_PEOPLE = re.compile(rf"{_ENCLOSED}|([;\t\n|\uff0c、]| / )")
_COMMA = re.compile(rf"{_ENCLOSED}|(,)")
_AND = re.compile(r"(?:^| )(?:and|&|\+) ", re.IGNORECASE)
_COMPANION = r"(?:a |her |one )?(?:guest|friend|husband|spouse|partner|sister|daughter|mother|mom)"
_BRINGS = re.compile(
    rf"(?:(?<=[^\W\d])|\s|^)\(?(?:(?:\+|\bplus\b) ?(\d\d?\b|one\b|two\b)(?: guests?| friends?)?"
    rf"|(?:\+|&|\b(?:and|plus|with)\b) ?(?:(\d\d?) (?:guests|friends)|{_COMPANION})(?=\)|\s*$|\s+[-(]))\)?",
    re.IGNORECASE,
)
_IN_ALL = re.compile(r"\s(?:[x\xd7] ?(\d\d?)\b|(?:[-–] |\()(\d\d?)(?: (?:tickets?|seats?|people))?(?:\)|$))")
_STREET = r"\d{1,5} [A-Z]\w* [A-Z]\w"
_NOTE_BEGINS = re.compile(
    rf"{MARK}|\s[-–—=]+\s|[–—:]|-\s|\s-|\s[(\[](?![^()]*\) [^\W\d])|\s?[$€£]\d|\?+$|\s?[✓✔✅❌✗✘✖]"
    rf"|(?:^|\s){_STREET}|^[A-Z][\w ]* [A-Z]{{2}} \d{{5}}\b"
    r"|\s(?i:(not |has )?paid|pd|unpaid|owes|cancell?ed|refunded|maybe)\b"
)
_ONLY_A_NOTE = re.compile(r"(?i:yes|no|maybe|(not |un)?paid\b.*|owes\b.*|cash|check|cheque|venmo)|[$€£]?[\d.]+|\(.*\)")
_PROSE = re.compile(
    r"\b(the|is|are|was|for|to|on \w+day|we|you|our|my|this|so far|has|have|be|and|with|bringing)\b(?![-'’])"
    r"|^(?i:hi|hello|dear|thanks|thank you|please|sorry|regards|cheers|(sub|grand )?totals?)\b(?!-)"
    r"|!$|\d[:/]\d|\d-\d\d?-\d|\b(19|20)\d\d\b|\d ?[ap]m\b|://|^#|^[\d\s.,)$€£=_*~#`+-]*$(?<!\+\d)"
)
_NOBODY = re.compile(r"[-–—?.]*|#?n/a|tb[adc]|info requested|unknown|(guest|plus[ -]one|\+1)", re.IGNORECASE)
_NO_VALUE = {"NA", "NULL", "null", "None", "none", "nan"}  # as programs write it; Na and Null are names


@dataclass
class Named:
    guests: list[Guest] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unread: str = "It has no name."


@dataclass
class _Part:
    """What stands between two commas."""

    name: str
    note: str = ""
    brings: int = 0
    has_contact: bool = False


def is_nobody(cell: str) -> bool:
    return not cell or cell in _NO_VALUE or bool(_NOBODY.fullmatch(cell))


def is_note(text: str) -> bool:
    """Whether it says something about a guest, and names none."""
    return not _part(contacts.marked(text)).name


def unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text)


def whole_name(first: str, last: str) -> str:
    """A part such as NA is a name only if the other is in capitals too."""
    given = [part for part in (first, last) if not is_nobody(part)]
    if len(given) == 1 and given[0].isupper() and _NO_VALUE & {first, last}:
        given = [first, last]
    return " ".join(given)


def asks_if_surname_first(texts: Sequence[str], asker: Asker, one_each: bool) -> bool:
    """Whether "Park, Ada" is one person. `one_each` says that a heading promises one person to a cell."""
    pairs = [pair for text in texts if "," in text and (pair := _doubtful_pair(text))]
    if not pairs:
        return False
    surnames = sum(" " not in pair.partition(",")[0] for pair in pairs)
    usual = surnames > max(1, len(texts) / 2)
    words = f"Is {quoted(pairs[0])} one person or two?"
    options = ("One, surname first", "Two people")
    return asker.either(digest("comma", pairs[0]), words, options, Guess(usual or one_each, sure=usual and one_each))


def _doubtful_pair(text: str) -> str | None:
    for piece in _pieces(text):
        parts = _parts(piece)
        if _may_be_one(parts) and not _is_addressed(parts, text):
            return f"{parts[0].name}, {parts[1].name}"
    return None


def people_in(text: str, surname_first: bool) -> Named:
    if not text:
        return Named()
    named = Named()
    parts: list[_Part] = []
    for piece in _pieces(text):
        found = _parts(piece)
        if _may_be_one(found) and (surname_first or _is_addressed(found, text)):
            found[1].name += f" {found[0].name}"
            del found[0]
        elif surname_first and len(found) == 2:
            named.doubts.append("It was taken for two people.")
        parts += found
    parts = _with_notes_attached(parts)
    if parts and _is_prose(parts[0].name):
        named.unread = "It does not look like a name."
        return named
    for part in parts:
        _add(named, part)
    if named.guests and len(contacts.EMAIL.findall(text)) > len(named.guests):
        named.doubts.append("It has more e-mail addresses than names.")
    return named


def _split(text: str, pattern: re.Pattern[str]) -> list[str]:
    """At the pattern's group, which is never inside quotation marks or brackets."""
    if not pattern.search(text):
        return [text.strip(" ")] if text.strip(" ") else []
    cut = pattern.sub(lambda found: "\0" if found[1] else found[0], text)
    return [piece.strip(" ") for piece in cut.split("\0") if piece.strip(" ")]


def _pieces(text: str) -> list[str]:
    text = contacts.marked(text.replace("“", '"').replace("”", '"'))
    if text.count(MARK) > 1:  # as in a mail's To line, where each address ends a person
        text = text.replace(MARK, f"{MARK};")
    return [unnumbered(piece) for piece in _split(text, _BETWEEN_PEOPLE)]


def _parts(piece: str) -> list[_Part]:
    texts: list[str] = []
    for text in _split(piece, _COMMA):
        if texts and _SUFFIX.fullmatch(text.rstrip(f" {MARK}")):
            texts[-1] += f", {text}"
        else:
            texts.append(text)
    return _with_notes_attached([part for text in texts for part in _unquoted(_part(text))])


def _part(text: str) -> _Part:
    part = _Part("", has_contact=MARK in text)
    text = text.lstrip(f"{MARK} -–:") if text.startswith(MARK) else text
    if more := _BRINGS.search(text):
        number = (more[1] or more[2] or "one").lower()
        part.brings = int(number) if number.isdigit() else ("one", "two").index(number) + 1
    elif more := _IN_ALL.search(text):
        part.brings = max(0, int(more[1] or more[2]) - 1)
    if more:
        text = f"{text[: more.start()]} {text[more.end() :]}".strip()
    begins = 0 if _ONLY_A_NOTE.fullmatch(text) else found.start() if (found := _NOTE_BEGINS.search(text)) else len(text)
    if text[begins:].startswith(":") and text[:begins][-1:].isdigit():  # a time of day
        begins = len(text)
    part.name = text[:begins].strip()
    part.note = " ".join(text[begins:].replace(MARK, " ").strip(" -–—=:()[]<>").split())
    return part


def _unquoted(part: _Part) -> list[_Part]:
    """Quotation marks hold one person, unless there are whole names between the commas."""
    name = part.name
    if not (len(name) > 2 and name[0] == name[-1] and name[0] in "\"'"):
        return [part]
    inner = _parts(name[1:-1].replace('""', '"'))
    if len(inner) == 2 and (part.has_contact or _may_be_one(inner)):
        inner = [_Part(f"{inner[1].name} {inner[0].name}", inner[1].note)]
    return _with_notes_attached([*inner, _Part("", part.note, part.brings, part.has_contact)])


def _with_notes_attached(parts: list[_Part]) -> list[_Part]:
    kept: list[_Part] = []
    for part in parts:
        is_remark = bool(kept) and _is_prose(_AND.sub(" ", part.name).strip())
        if kept and (is_remark or not part.name):
            last = kept[-1]
            last.note = ", ".join(filter(None, (last.note, part.name, part.note)))
            last.brings += part.brings
            last.has_contact |= part.has_contact
        elif part.name or part.has_contact:
            kept.append(part)
    return [part for part in kept if part.name]


def _may_be_one(parts: list[_Part]) -> bool:
    if len(parts) != 2 or parts[0].note or parts[0].has_contact or parts[0].brings:
        return False
    if _is_prose(parts[0].name) or _AND.match(parts[1].name):
        return False
    return any(" " not in part.name for part in parts) or bool(re.search(r" \w\.$", parts[1].name))


def _is_addressed(parts: list[_Part], text: str) -> bool:
    """As mail programs write one person: Park, Ada <address>."""
    return parts[1].has_contact and "<" in text and " " not in parts[0].name


def _is_prose(text: str) -> bool:
    names = [name for name in _AND.split(text) if name]
    return any(len(name.split()) > MOST_WORDS or _PROSE.search(name) or meanings.stays_away(name) for name in names)


def _add(named: Named, part: _Part) -> None:
    paid, why_not = _heeded(part.note, named) if part.note else (None, "")
    before = len(named.guests)
    for name in _couple(part.name, named):
        if is_nobody(name) and name not in _NO_VALUE:
            named.guests += [guest.plus_one() for guest in named.guests[-1:]]
            continue
        try:
            named.guests.append(Guest(tidy_name(name), paid=paid, why_not=why_not))
        except ValueError as error:
            named.unread = str(error)
            named.doubts.append(str(error))
    if len(named.guests) > before:
        named.guests += [named.guests[-1].plus_one()] * min(part.brings, MAX_QUANTITY)


def _heeded(note: str, named: Named) -> tuple[bool | None, str]:
    """Whether it says that she has paid, and why she is not coming if it says that."""
    paid = meanings.paid_by_a_note(note)
    if meanings.stays_away(note) or note.lower() == "no":
        return paid, f"It says {quoted(note)}."
    if paid is None or len(note.split()) > 2:
        named.doubts.append(f"{quoted(note)} was taken for a note.")
    return paid, ""


def _couple(text: str, named: Named) -> list[str]:
    """Ann and Bob Lee share a surname."""
    names = [name.strip() for name in _AND.split(text) if name.strip()]
    if len(names) == 2 and " " not in names[0] and " " in names[1]:
        names[0] += f" {names[1].split()[-1]}"
        named.doubts.append("They were given the same surname.")
    return names
