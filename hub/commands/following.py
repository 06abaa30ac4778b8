"""A phone goes from table to table with its owner.

The hub takes the old table from it as soon as she is seated elsewhere, because the phone may be asleep in her bag. But
the phone asks for the new table itself, so that no table is given to a phone that is not there.
"""

from hub.night import facts
from hub.night.facts import Fact
from hub.night.moves import tables_being_left
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError

MAX_FOLLOWERS = 2000  # in one night


def people_at(night: Night, number: int) -> list[int]:
    """Those who sit at a table, after any who are just leaving it."""
    tables = [*tables_being_left(night)[number - 1 : number], *night.tables[number - 1 : number]]
    sitters = dict.fromkeys(sitter for table in tables for sitter in table.seats)
    return [sitter for sitter in sitters if sitter is not None and night.players[sitter].present]


def follow(night: Night, number: int, phone: str, player: int) -> list[Fact]:
    if player not in people_at(night, number):
        raise TroubleError("She does not sit at this table. Use the code of her own.")
    if phone not in night.followers.by_phone and len(night.followers.by_phone) >= MAX_FOLLOWERS:
        raise TroubleError(f"{MAX_FOLLOWERS:,} phones follow their owners already, which is the most in one night.")
    return _if_news(night, facts.Follows(phone=phone, player=player, table=number))


def stop(night: Night, number: int, phone: str) -> list[Fact]:
    """The phone stays signed in at the table where it is."""
    is_known = phone in night.followers.by_phone
    return _if_news(night, facts.Follows(phone=phone, player=None, table=number)) if is_known else []


def go_along(night: Night, number: int, phone: str) -> list[Fact]:
    """From this table to its owner's, which may be the same one."""
    hers = owners_table(night, phone)
    if hers is None:
        return []
    arrived = night.followers.by_phone[phone].model_copy(update={"table": hers})
    if hers != number:
        arrived = arrived.model_copy(update={"came_from": number})
    new = _if_news(night, arrived)
    if is_due_to_score(night, phone):
        new.append(night.followers.last_scored[phone].model_copy(update={"table": hers}))
    return new


def owners_table(night: Night, phone: str) -> int | None:
    owner = night.followers.owner_of(phone)
    place = None if owner is None else night.places.get(owner)
    return place.table if place else None


def is_due_to_score(night: Night, phone: str) -> bool:
    """One that has been scoring goes on doing so, but never in the place of a camera or of another phone."""
    number, followers = owners_table(night, phone), night.followers
    if number is None or phone not in followers.last_scored or followers.stood_down_in.get(phone) == night.round:
        return False
    has_a_scorer = number in night.phones or number in night.numbers.values()
    is_before_the_bell = night.may(Act.START) or night.may(Act.RING)
    return is_before_the_bell and not (has_a_scorer or night.tables[number - 1].result)


def tables_left(night: Night) -> list[Fact]:
    """Each table whose scoring phone has gone with its owner is free again."""
    gone = (number for number, phone in night.phones.items() if _is_elsewhere(night, phone, number))
    return [facts.PhoneScores(table=number, phone=None) for number in gone]


def refuse_a_table_without_its_owner(night: Night, number: int, phone: str) -> None:
    if _is_elsewhere(night, phone, number):
        name = night.name(night.followers.owner_of(phone))
        raise TroubleError(f'This phone follows {name}, who does not sit here. To score here, tap "Stop following".')


def _is_elsewhere(night: Night, phone: str, number: int) -> bool:
    return night.followers.owner_of(phone) is not None and owners_table(night, phone) != number


def _if_news(night: Night, follows: facts.Follows) -> list[Fact]:
    return [] if night.followers.by_phone.get(follows.phone) == follows else [follows]
