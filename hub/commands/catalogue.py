"""Which commands each kind of page can send. What a page sends is checked against the function's signature."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel, ConfigDict, validate_call

from hub.commands import (
    at_table,
    ceremony,
    chairs,
    check_in,
    club,
    corrections,
    importing,
    mirror,
    moving,
    naming,
    paper_cards,
    placing,
    pot,
    preparing,
    prize_list,
    referee,
    roster,
    scorers,
    seats,
    setup,
    take_backs,
    taps,
    told,
    waiting_night,
    winners,
)
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError

Decide = Callable[..., list[Fact]]


class _Asked(BaseModel):
    model_config = ConfigDict(extra="allow")

    do: str
    correcting: bool = False  # it is about the present night, even if that is closed
    agreed: str | None = None  # the yes to the moves for which it was refused


class Commands:
    def __init__(
        self,
        *,
        setting_up: Mapping[str, Decide] | None = None,
        may_correct: bool = False,
        asks_before_moving: bool = False,
        **commands: Decide,
    ) -> None:
        self._setting_up = setting_up or {}
        self._may_correct = may_correct
        self._asks_before_moving = asks_before_moving
        checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
        self.by_name = {name: checked(decide) for name, decide in {**self._setting_up, **commands}.items()}

    def decide(self, body: bytes, night: Night, *given: object) -> list[Fact]:
        """`given` are any more arguments that the page has no say in."""
        asked = _Asked.model_validate_json(body)
        if asked.do not in self.by_name:
            raise TroubleError("The hub does not know that command. Reload the page.")
        if asked.do in self._setting_up and not (asked.correcting and self._may_correct):
            return preparing.stored_for(night, self._decided(asked, preparing.being_prepared(night), given))
        return self._decided(asked, night, given)

    def _decided(self, asked: _Asked, night: Night, given: tuple[object, ...]) -> list[Fact]:
        new = self.by_name[asked.do](night, *given, **asked.model_extra or {})
        if self._asks_before_moving:
            told.refuse_moves_not_agreed(night, new, asked.agreed)
        return new


# On a closed night these are about the next one, unless the host is correcting.
SETTING_UP: dict[str, Decide] = {
    "choose_preset": waiting_night.choose_preset,
    "open_waiting": waiting_night.open_waiting,
    "change_rules": setup.change_rules,
    "usual_rules": setup.usual_rules,
    "change_stakes": setup.change_stakes,
    "add_prize": prize_list.add,
    "change_prize": prize_list.change,
    "move_prize": prize_list.move,
    "remove_prize": prize_list.remove,
    "change_look": setup.change_look,
    "add_players": roster.add,
    "change_player": roster.change,
    "undo_import": importing.undo,
    "clear_list": roster.clear_list,
    "all_have_paid": roster.all_have_paid,
    "shuffle": seats.shuffle,
    "even_out": seats.even_out,
    "set_out_tables": check_in.set_out_tables,
    "set_rota": club.set_rota,
    "resume_rota": club.resume_rota,
}

HOST = Commands(
    setting_up=SETTING_UP,
    may_correct=True,
    asks_before_moving=True,
    leave_behind=setup.leave_behind,
    set_day=setup.set_day,
    new_night=preparing.new_night,
    swap=seats.swap,
    number_device=scorers.number_device,
    release_phone=scorers.release_phone,
    ring=referee.ring,
    take_back=take_backs.take_back,
    call_break=referee.call_break,
    last_round=referee.set_last_round,
    play_on=referee.play_on,
    go_on=referee.go_on,
    move_again=moving.move_again,
    end_night=referee.end_night,
    fix=corrections.fix,
    insert=corrections.insert,
    void=corrections.void,
    set_roller=corrections.set_roller,
    type_result=corrections.type_result,
    type_buncos=corrections.type_buncos,
    name_thrower=naming.by_the_host,
    keep_on_paper=paper_cards.keep_on_paper,
    type_totals=paper_cards.type_totals,
    sat_differently=chairs.sat_differently,
    place_taps=placing.place_taps,
    unplace_taps=placing.unplace_taps,
    reveal=ceremony.reveal,
    roll_off=ceremony.roll_off,
    undo_roll_off=ceremony.undo_roll_off,
    share_again=pot.share_again,
    take_back_sharing=pot.take_back_sharing,
    draw_again=winners.draw_again,
    give_prize=winners.give_prize,
    take_back_winner=winners.take_back_winner,
    call_roll_off=winners.call_roll_off,
    agree_to_figures=winners.agree_to_figures,
    name_holder=winners.name_holder,
    take_back_holder=winners.take_back_holder,
)

# The host's too. Each is given what it needs of earlier nights.
MERGE = Commands(setting_up={"merge": club.merge}, asks_before_moving=True)
SEPARATE = Commands(setting_up={"separate": club.separate}, asks_before_moving=True)

TABLE = Commands(
    throw=taps.throw,
    count=taps.count,
    all_thrown=taps.all_thrown,
    undo=taps.undo,
    set_roller=taps.set_roller,
    mark_bell=taps.mark_bell,
    begin_round=taps.note_to_self,
    hear_bell=taps.note_to_self,
    name_thrower=naming.at_the_table,
    settle=mirror.settle,
    pass_turn=mirror.pass_turn,
    take_back=mirror.take_back,
    give_dice=mirror.give_dice,
    missed_throw=mirror.missed_throw,
    take_over=at_table.take_over,
    resume_turns=at_table.resume_turns,
    all_have_thrown=at_table.all_have_thrown,
    ready=at_table.say_ready,
    ring=at_table.ring,
    type_result=at_table.type_result,
    sat_differently=at_table.sat_differently,
    place_taps=at_table.place_taps,
    unplace_taps=at_table.unplace_taps,
    roll_off=at_table.roll_off,
)

QUESTION = Commands(answer=mirror.answer)

VOLUNTEER = Commands(
    asks_before_moving=True,
    setting_up={
        "check_in": check_in.check_in,
        "mark_paid": check_in.mark_paid,
        "walk_in": check_in.walk_in,
        "seat_together": check_in.seat_together,
    },
)
