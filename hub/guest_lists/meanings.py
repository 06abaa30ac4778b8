"""First guesses at what a cell or a note means. Only common words are known, and the host is asked about the rest."""

import re
from collections.abc import Callable, Iterable
from statistics import multimode

from hub.guest_lists.asking import Guess

_YES = re.compile(r"(yes|y|yep|yeah|x|true|1|ok|[✓✔☑✅])(?![\w/])")
_NO = re.compile(r"(no|n|nope|false|0|none|n/a)(?![\w.,]\d|\w)|-+$")
_REFUND = re.compile(r"(?<!partially )(?<!partial )(?<!not )(?<!no )(?<!non-)\b(refund|charge ?back)")
_STAYS_AWAY = re.compile(
    r"\b(cancel|declin|regret|unable|deleted|void|wait(ing)?[ -]?list|transferred)|[❌✗✘✖]"
    r"|\b(not|can'?t|cannot|won'?t|isn'?t|no longer) (be )?(able|attend|com|go|mak|play|there|join)"
)
_UNANSWERED = re.compile(r"\b(invited|pending approval|not (yet )?(respon|repl)|awaiting|abandoned|failed|expired)")
_COMES = re.compile(
    r"\b(attending|going|coming|approved|accepted|confirmed|complete|checked in|registered|valid|active|paid|be there)"
)
_OWES = re.compile(r"\b(owe[sd]?|owing|unpaid|not|due|pending|will|later|door|to pay|free|comp|failed)\b")
_PAYS = re.compile(r"\b(paid|pd|cash|check|cheque|card|venmo|paypal|zelle|online|completed?|succeeded|received)\b")
_AMOUNT = re.compile(r"'?(?:[$€£]|[a-z]{3})? ?(\d[\d.,]*) ?(?:[$€£]|[a-z]{3})?")
_NO_SEAT = re.compile(r"donat|raffle|sponsor|merch|shirt|add-?on|drink|volunteer|bring|parking|non-?play|spectator")
_ITEM = re.compile(r"\b(\d\d?) ?[x\xd7] ([^,;\n]+)")
_SEAT = re.compile(r"\b(player|seat|admission|standard|entry|general|early bird|bunco|table)")


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").replace("’", "'").split())


def is_refund(text: str) -> bool:
    return bool(_REFUND.search(_plain(text)))


def stays_away(text: str) -> bool:
    """Whether it says so by itself, under any heading or none."""
    words = _plain(text)
    return bool(_REFUND.search(words) or _STAYS_AWAY.search(words))


def coming(text: str) -> Guess:
    """In doubt she is coming: a guest too many only stays unticked at the door."""
    words = _plain(text)
    if _YES.match(words):
        return Guess(True, sure=not stays_away(words))
    if stays_away(words) or _NO.match(words):
        return Guess(False)
    if _UNANSWERED.search(words) or re.match(r"sorry|not (?!sure|checked|paid)", words):
        return Guess(False, sure=False)
    return Guess(True, sure=bool(_COMES.search(words)))


def coming_unless_ticked(text: str) -> Guess:
    """Under a heading such as Refunded, which may hold a yes, an amount or a date."""
    words = _plain(text)
    if amount := _AMOUNT.fullmatch(words):
        return Guess(not re.search("[1-9]", amount[1]))
    if not words or _NO.match(words) or words.startswith("not "):
        return Guess(True)
    return Guess("partial" in words, sure=bool(_YES.match(words)) or stays_away(words))


def paid(text: str) -> Guess:
    """In doubt she has not, so that the door asks her."""
    words = _plain(text)
    if amount := _AMOUNT.fullmatch(words):
        return Guess(bool(re.search("[1-9]", amount[1])))
    if not words or _NO.match(words) or is_refund(words):
        return Guess(False)
    if _OWES.search(words) or "partial" in words:
        return Guess(False, sure=not _PAYS.search(words) or words.startswith("not "))
    known = bool(_YES.match(words) or _PAYS.search(words))
    return Guess(known, sure=known)


def paid_among(cells: Iterable[str]) -> Callable[[str], Guess]:
    """An amount that is less than the usual one may be only a part."""
    usual = max(multimode(filter(None, map(_whole_amount, cells))), default=0)

    def guess(text: str) -> Guess:
        return Guess(True, sure=False) if 0 < _whole_amount(text) < usual else paid(text)

    return guess


def _whole_amount(text: str) -> int:
    amount = _AMOUNT.fullmatch(_plain(text[:20]))
    return int(re.sub(r"[.,]\d\d?$|\D", "", amount[1])) if amount else 0


def paid_by_a_note(text: str) -> bool | None:
    """None if the note is about something else."""
    words = _plain(text)
    return paid(words).yes if _PAYS.search(words) or re.search(r"\b(owe[sd]?|unpaid)\b|[$€£]", words) else None


def seat(text: str) -> Guess:
    """Whether this kind of ticket is for playing."""
    words = _plain(text)
    other, playing = _NO_SEAT.search(words), _SEAT.search(words)
    if other and playing:
        return Guess(playing.start() < other.start() and playing[1] not in ("bunco", "table"), sure=False)
    return Guess(not other, sure=bool(playing) or not words or "donat" in words)


def seats_among_items(text: str) -> int | None:
    """In a cell such as "2 x Player, 5 x Raffle". None if it is not of that kind."""
    if not _ITEM.match(text):
        return None
    return sum(int(number) for number, item in _ITEM.findall(text) if seat(item).yes)
