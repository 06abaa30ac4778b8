"""Brings the night's list up to date with a file.

Each guest's `Ticket` holds what her list said last time. Only what the list now says differently is applied, so
whatever the host or the door did in between stands, and the same file twice changes nothing.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bunco.model import new_token
from bunco.players import Keys, Player, Ticket
from hub.commands import newer_list, roster
from hub.commands.newer_list import UNTICKETED, is_expected, source_of
from hub.commands.roster import STRUCK_OFF, is_only_listed
from hub.guest_lists.asking import YES, digest
from hub.guest_lists.guests import Corrections, GuestList
from hub.guest_lists.lines import Guest
from hub.guest_lists.matching import folded, keys_of, listed_name, share_a_key
from hub.night import facts
from hub.night.club import survivor
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError

ChangeKind = Literal["new", "member", "renamed", "paid", "unpaid", "refunded", "gone", "kept", "removed", "unseated"]
ALL_PAID = "all paid"  # the key of that answer


class Change(NamedTuple):
    kind: ChangeKind
    name: str
    detail: str = ""
    key: str = ""  # of the answer that overrules it, if it can be
    overruled: bool = False


@dataclass
class Plan:
    players: dict[int, Player] = field(default_factory=dict)  # as they would be
    changes: list[Change] = field(default_factory=list)
    known: int = 0  # how many of its guests are on the list already
    all_paid: bool | None = None  # None if the list itself says who has


def remembered(night: Night) -> Corrections:
    """What the host said about the lists that she has imported."""
    tickets = [player.ticket for player in night.players.values() if player.ticket]
    answers = {key: answer for ticket in tickets for key, answer in ticket.answers.items()}
    return Corrections(answers, {ticket.mend.line: ticket.mend.names for ticket in tickets if ticket.mend})


def planned(night: Night, found: GuestList) -> Plan:
    if night.waiting and night.waiting.stakes.for_a_cause:
        raise TroubleError("A fundraiser is waiting. Open it to import its list. Paste the club's names under Players.")
    if night.phase == "prizes" and not (night.is_closed or any(player.ticket for player in night.players.values())):
        raise TroubleError("Tonight is over. Give its prizes, and then this list will go to the next night.")
    return _Planner(night, found).plan


def seating_plan(night: Night, found: GuestList) -> Plan:
    """For names from the console's box. Those people are here, and are on no list that could change."""
    arriving = roster.arriving(night, found.guests)
    coming = [player for player in arriving if not (player.id in night.players and night.players[player.id].present)]
    changes = [Change("new", player.name) for player in coming]
    return Plan({player.id: player for player in arriving}, changes, known=len(arriving) - len(coming))


def seat(night: Night, plan: Plan) -> list[Fact]:
    return roster.set_players(night, list(plan.players.values()))


def carry_out(night: Night, plan: Plan) -> list[Fact]:
    changed = [player for player in plan.players.values() if player != night.players.get(player.id)]
    if not changed:
        return []
    before = tuple(night.players[player.id] for player in changed if player.id in night.players)
    imported = facts.Imported(id=new_token(), changed=tuple(player.id for player in changed), before=before)
    return [*roster.set_players(night, changed, were_away=True), imported]


def undo(night: Night, /, id: str) -> list[Fact]:
    """Takes back the latest import, but nothing that has been done since."""
    latest = night.latest_import
    if latest is None or latest.id != id:
        return []
    restored = [_restored(night, latest.before.get(after.id), after) for after in latest.after]
    return [
        *roster.set_players(night, roster.with_survivors_unpaid(night, restored), were_away=True),
        facts.Imported(id=None),
    ]


def _restored(night: Night, before: Player | None, after: Player) -> Player:
    now = night.players[after.id]
    before = before or roster.cleared(night, after)
    back = {name: value for name, value in before if getattr(now, name) == getattr(after, name)}
    if night.door.used or night.started:
        back.pop("present", None)
    has_come = now.present or bool(night.card_of(now.id).sat)
    if back.get("retired") and (has_come or (now.paid and not after.paid)):
        return now
    return now.model_copy(update=back)


class _Planner:
    def __init__(self, night: Night, found: GuestList) -> None:
        self.night, self.asker, self.plan = night, found.asker, Plan()
        self._last_id = night.ids_used
        guests = found.named
        self.source, known, gone = newer_list.matched(night, guests, self.asker)
        self._first_ticketed = digest(self._last_id)  # a source that later walk-ins do not share
        self.answers = dict(self.asker.used)  # those from here on are about this import alone
        if all(guest.paid is None for guest in guests):
            self.plan.all_paid = self._have_all_paid()
        for at, guest in enumerate(guests):
            self._take(guest._replace(paid=True) if self.plan.all_paid else guest, known.get(at))
        for player in gone:
            self._let_go(player, None)
        if found.guests:
            self._unseat_the_expected()
        self._replace_earlier_words(found)

    def _replace_earlier_words(self, found: GuestList) -> None:
        """Where the host has changed her mind about a question or a line, no ticket may keep what she said before."""
        mends = {line.key: line.named[0].mend if line.named else None for line in found.lines}
        for id_ in self.night.players:
            if (ticket := self._now(id_).ticket) and (ticket.answers or ticket.mend):
                answers = {key: self.answers.get(key, answer) for key, answer in ticket.answers.items()}
                mend = ticket.mend and mends.get(ticket.mend.line, ticket.mend)
                if (answers, mend) != (ticket.answers, ticket.mend):
                    self._set(id_, ticket=ticket.model_copy(update={"answers": answers, "mend": mend}))

    def _have_all_paid(self) -> bool:
        """A newer copy of a list on which everyone had paid is taken to be the same."""
        if answer := self.asker.answer_to(ALL_PAID):
            return answer == YES
        night = self.night
        earlier = [each for each in night.players.values() if source_of(night, each) == self.source]
        paid = [_ticket_of(each).paid for each in earlier if is_expected(each) and (each.ticket or not each.present)]
        return bool(paid) and all(paid)

    def _now(self, id_: int) -> Player:
        return self.plan.players.get(id_) or self.night.players[id_]

    def _set(self, id_: int, **changes: object) -> None:
        player = self._now(id_)
        if any(getattr(player, name) != value for name, value in changes.items()):
            self.plan.players[id_] = player.model_copy(update=changes)

    def _note(self, kind: ChangeKind, name: str, detail: str = "") -> None:
        self.plan.changes.append(Change(kind, name, detail))

    def _is_overruled(self, kind: ChangeKind, player: Player, detail: str = "") -> bool:
        """Notes a change that the host can say no to."""
        key = digest(kind, player.id)
        overruled = self.asker.answer_to(key) == YES
        self.plan.changes.append(Change(kind, player.name, detail, key, overruled))
        return overruled

    def _ticket(self, guest: Guest, source: str, old: Ticket | None = None) -> Ticket:
        """`old` is the one that this list gave her before."""
        paid = bool(old and old.paid) if guest.paid is None else guest.paid
        return Ticket(
            source=self._first_ticketed if source == UNTICKETED else source,
            name=guest.name,
            coming=not guest.why_not,
            paid=paid and not guest.why_not,
            keys=guest.keys,
            mend=guest.mend,
            answers=old.answers | self.answers if old else self.answers,
        )

    def _take(self, guest: Guest, holder: Player | None) -> None:
        if holder is None:
            self._add(guest)
        elif not self._speaks_for(guest, holder):
            self._take_from_another_list(guest, holder)
        elif guest.why_not:
            self._let_go(holder, guest)
        else:
            self._update(guest, holder)

    def _speaks_for(self, guest: Guest, holder: Player) -> bool:
        """Whether it is this list that says if she is coming. One ticket site knows nothing of another's sales."""
        if source_of(self.night, holder) == self.source:
            return True
        if not (holder.ticket and holder.ticket.coming):
            return not guest.why_not
        if guest.keys == keys_of(holder) and (guest.keys.number or guest.keys.order):
            return True
        return not guest.why_not and keys_of(holder) == Keys() != guest.keys

    def _add(self, guest: Guest) -> None:
        if guest.why_not and not guest.mend:
            return
        self._last_id += 1
        ticket = self._ticket(guest, self.source)
        self.plan.players[self._last_id] = Player(
            id=self._last_id,
            name=guest.name,
            birthday=guest.birthday,
            present=False,
            paid=ticket.paid,
            member=False,
            retired=not ticket.coming,  # she is kept only so that the host need not leave her out again
            listed_as=guest.name,
            ticket=ticket,
        )
        if ticket.coming:
            self._note("new", guest.name)

    def _take_from_another_list(self, guest: Guest, holder: Player) -> None:
        player = self._now(survivor(self.night.players, holder.id))
        if guest.why_not:
            return
        self.plan.known += 1
        if guest.paid and not (player.paid or player.retired):
            self._set(player.id, paid=True)
            self._note("paid", player.name)

    def _update(self, guest: Guest, holder: Player) -> None:
        """`holder` has the ticket. She may have been merged into another player since."""
        player, old = self._now(survivor(self.night.players, holder.id)), _ticket_of(holder)
        is_own = source_of(self.night, holder) == self.source
        is_the_same_ticket = old.coming and (is_own or share_a_key(old.keys, guest.keys))
        ticket = self._ticket(
            guest, old.source if is_the_same_ticket else self.source, old if is_own or is_the_same_ticket else None
        )
        self._set(holder.id, ticket=ticket)
        if player.retired:
            was_removed = old.coming and (is_own or bool(holder.ticket))
            if not was_removed or self._is_overruled("removed", player):
                self._bring_back(player, guest, ticket)
            return
        self.plan.known += 1
        self._set(player.id, birthday=player.birthday or guest.birthday)
        if not (holder.ticket or is_only_listed(self.night, player)):
            self._note("member", player.name)
        elif guest.name != old.name and player.name == old.name and is_only_listed(self.night, player):
            self._rename(player, guest, is_own)
        self._follow_payment(player, was=old.paid and bool(holder.ticket), now=ticket.paid)

    def _rename(self, player: Player, guest: Guest, is_own: bool) -> None:
        if is_own or folded(guest.name) != folded(player.name):
            self._set(player.id, name=guest.name, listed_as=guest.name)
            self._note("renamed", guest.name, f"Was {player.name}")

    def _bring_back(self, player: Player, guest: Guest, ticket: Ticket) -> None:
        """A former member has her history again, but only the host makes her a member again."""
        birthday = player.birthday or guest.birthday
        self._set(player.id, name=guest.name, birthday=birthday, retired=False, member=False, paid=ticket.paid)
        self._note("new", guest.name)

    def _follow_payment(self, player: Player, was: bool, now: bool) -> None:
        if was != now != player.paid:
            self._set(player.id, paid=now)
            self._note("paid" if now else "unpaid", player.name)

    def _let_go(self, holder: Player, guest: Guest | None) -> None:
        """Her row says that she is not coming, or there is no row."""
        player, old = self._now(survivor(self.night.players, holder.id)), _ticket_of(holder)
        has_played = bool(self.night.card_of(player.id).sat)
        if not (holder.ticket or guest) and (player.present or has_played):
            return  # a walk-in
        mend = guest.mend if guest else None
        self._set(holder.id, ticket=old.model_copy(update={"coming": False, "paid": False, "mend": mend}))
        if player.retired or not old.coming or (holder.same_as and player.ticket):
            return
        why = guest.why_not if guest else "She is not on this list."
        if self._goes(player, old, "refunded" if guest else "gone", why):
            self._set(
                player.id, **STRUCK_OFF if is_only_listed(self.night, player) else {"present": False, "paid": False}
            )
        elif guest:
            self._follow_payment(player, was=old.paid, now=False)

    def _goes(self, player: Player, old: Ticket, kind: ChangeKind, why: str) -> bool:
        if self.night.card_of(player.id).sat:
            self._note("kept", player.name, f"{why} She has played.")
            return False
        if player.present:
            return self._is_overruled("kept", player, f"{why} She is here.")
        if player.paid and not old.paid:
            return self._is_overruled("kept", player, f"{why} She was ticked as paid.")
        return not self._is_overruled(kind, player, why)

    def _unseat_the_expected(self) -> None:
        """A club's night expects last month's members, and a fundraiser expects nobody."""
        night = self.night
        is_first = not any(player.ticket and player.ticket.coming for player in night.players.values())
        if not (night.stakes.for_a_cause and night.may(Act.ARRANGE_FREELY) and is_first):
            return
        seen = {*night.left_at, *night.door.with_friends}
        for player in night.players.values():
            is_only_expected = player.present and player.member and not night.is_newcomer(player.id)
            if is_only_expected and player.id not in seen and not self._is_overruled("unseated", player):
                self._set(player.id, present=False)


def _ticket_of(player: Player) -> Ticket:
    """For a guest whom release 0.1.0 imported, it is taken that her list said what her entry says."""
    return player.ticket or Ticket(source=UNTICKETED, name=listed_name(player), paid=player.paid)
