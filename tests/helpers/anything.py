"""Whatever might reach a hub next, chosen by chance: any page's command, or a report from a table's Pi."""

from bunco.messages import Report, Snapshot, Written
from bunco.model import new_token
from bunco.sheet import Bell, Roll, Unsure
from hub.night import winnings
from plumbing import VERSION

GUESTS = ["Linda", "Pat", "Rosa", "Bev", "Mei", "Carol", "Zoë", "Deb", "Aisha", "Joyce", "Nan", "Gloria Vanderbilt"]
CALLS = ["blank", "one", "two", "bunco", "triple", "wipeout", 2, 5]
PRIZES = ["wins", "buncos", "door", "clothespin", "points", "booby"]


def any_result(chance):
    buncos = chance.choice([None, chance.choices([0, 0, 1, 2], k=4)])
    return chance.choice([None, *({"winner": team, "buncos": buncos} for team in ["us", "them"] * 3)])


def _any_totals(chance):
    figures = ("wins", "losses", "buncos", *chance.choice([(), ("triples", "points")]))
    return chance.choice([None, *[{figure: chance.randint(0, 4) for figure in figures}] * 3])


def _setting_up(night, chance):
    player, other = (chance.choice([1, *night.players]) for _ in range(2))
    prizes = [{"kind": kind, "name": kind, "share": 10} for kind in chance.choices(PRIZES, k=chance.randint(1, 3))]
    length = chance.choice([{"count": 1, "unit": "sets"}, {"count": 9, "unit": "minutes"}])
    return [
        {"do": "add_players", "names": chance.choice(GUESTS)},
        {"do": "change_player", "id": player, "present": chance.random() < 0.7},
        {"do": "change_player", "id": player, "paid": chance.random() < 0.7},
        {"do": "change_player", "id": player, "name": chance.choice(GUESTS), "birthday": [chance.randint(1, 12), 2]},
        {"do": "change_player", "id": player, "retired": True},
        {"do": "set_out_tables", "tables": other},
        {"do": "choose_preset", "preset": chance.choice(["club", "charity", "classic"])},
        {"do": "change_rules", "hub_rings": chance.random() < 0.2, "wipeout": chance.random() < 0.5, "length": length},
        {"do": "change_stakes", "fee": chance.randint(0, 9), "prizes": prizes, "goal": 100},
        {"do": "change_look", "title": chance.choice(GUESTS)},
        {"do": "set_day", "day": f"2027-0{chance.randint(1, 9)}-11"},
        {"do": "set_rota", "order": [player] if player != other else None},
        {"do": "number_device", "device": f"table-{chance.randint(1, 3)}", "number": chance.choice([1, 2, 3, None])},
        {"do": "release_phone", "table": chance.randint(1, 3)},
        {"do": chance.choice(["shuffle", "even_out", "all_have_paid"])},
    ]


def _moving_on(night, chance):
    now = {"round": night.round}
    places = [(chance.randint(1, len(night.tables) or 1), chance.randint(1, 4)) for _ in range(2)]
    sitters = [night.seating[table - 1][seat - 1] if night.tables else None for table, seat in places]
    return [
        *[{"do": "ring", **now, "does": "start" if night.phase == "seating" else "end"}] * 4,
        *({"do": what, **now} for what in ("go_on", "move_again", "play_on")),
        {"do": "take_back", "round": night.started, "what": chance.choice(["ring", "start"])},
        {"do": "swap", **now, "places": places, "sitters": sitters},
        {"do": "keep_on_paper", "on": chance.random() < 0.2},
        {"do": "call_break", "on": chance.random() < 0.4},
        {"do": "last_round", "round": chance.choice([None, night.round, night.round + 2])},
        {"do": "end_night", "id": chance.choice([night.id, "another"])},
    ]


def _correcting(night, chance):
    sheets = [table for tables in night.rounds[-3:] for table in tables]
    if not sheets:
        return [{"do": "add_players", "names": "\n".join(GUESTS[:9])}]
    sheet = chance.choice(sheets)
    entry, call = chance.choice(list(sheet.lines) or ["none"]), chance.choice(CALLS)
    at = {"round": sheet.round, "table": sheet.number}
    held = {tap.id: sheet.round for tap in night.held.at(sheet.number)} or {"none": None}
    return [
        *[{"do": "type_result", **at, "result": any_result(chance)}] * 2,
        {"do": "fix", **at, "id": new_token(), "entry": entry, "call": call},
        {"do": "void", **at, "id": new_token(), "entry": entry},
        {"do": "insert", **at, "id": new_token(), "before": entry, "call": call, "shift": chance.random() < 0.5},
        {"do": "set_roller", **at, "id": new_token(), "seat": chance.randint(1, 4)},
        {"do": "sat_differently", **at, "seen": sheet.seats, "order": chance.sample([1, 2, 3, 4], 4)},
        {"do": "type_buncos", **at, "counts": {"seats": chance.choices([0, 1], k=4)}},
        {"do": "place_taps", "table": sheet.number, "id": new_token(), "rounds": held},
        {"do": "unplace_taps", "table": sheet.number, "id": chance.choice(["none", *night.held.placings])},
    ]


def _at_the_prizes(night, chance, summons):
    prize = chance.choice([prize.id for prize in night.stakes.prizes] or ["none"])
    end = chance.choice(["clothespin", "first_bunco"])
    player, *split_with = winnings.disputed(night).get(prize) or [None]
    return [
        {"do": "name_holder", "end": end, "player": chance.choice([1, *night.players])},
        {"do": "agree_to_figures", "prize": prize, "answer": chance.choice([True, True, False, None])},
        {"do": "give_prize", "prize": prize, "player": player, "split_with": split_with},
        {"do": "share_again"},
        {"do": "type_totals", "player": chance.choice([1, *night.players]), "totals": _any_totals(chance)},
        {"do": "call_roll_off", "prize": prize, "on": chance.random() < 0.7},
        {"do": "take_back_winner", "prize": prize, "changes": 1},
        *[{"do": "reveal", "count": (winnings.steps_taken(night) or 0) + 1}] * 4,
        *[{"do": "roll_off", "summons_id": summons, "pips": chance.randint(1, 6)}] * 12,
        {"do": "undo_roll_off", "thrown": len(night.ceremony.throws)},
        {"do": "draw_again", "player": chance.choice([1, *night.ceremony.draw])},
        {"do": "new_night", "id": night.id},
    ]


def any_host_command(night, chance, summons="none"):
    kinds = [_setting_up(night, chance), _moving_on(night, chance), _correcting(night, chance)]
    if night.phase == "prizes":
        kinds += [_at_the_prizes(night, chance, summons)] * 6
    return chance.choice(chance.choice(kinds))


def any_tap(night, chance, number):
    table = night.tables[number - 1]
    on_the_sheet = {"lease": table.lease, "id": new_token()}
    return chance.choice(
        [
            *[{"do": "throw", **on_the_sheet, "call": chance.choice(CALLS)}] * 8,
            {"do": "undo", **on_the_sheet, "entry": table.score.to_undo or "none"},
            {"do": "mark_bell", "lease": table.lease, "id": night.bell},
            {"do": "type_result", "round": table.round, "lease": table.lease, "result": any_result(chance)},
            {"do": "throw", **on_the_sheet, "round": table.round + 1, "call": "one", "waited": True},
            {"do": "take_over", "phone": chance.choice("ab")},
        ]
    )


def any_message(night, chance, device):
    """Its subject and itself. A report may be about an earlier round."""
    held = [table for tables in night.rounds[-2:] for table in tables if table.device == device]
    if not held:
        return "report", Report(version=VERSION)
    table, seat = chance.choice(held), chance.randint(1, 4)
    if table.lines and chance.random() < 0.2:
        return "picture", Snapshot(of=(table.lease, list(table.lines)[-1]), jpeg=b"\xff\xd8\xff")
    roll = Roll(seat=seat, dice=tuple(chance.choices([1, 2, table.terms.target], k=3)))
    entries = chance.choice([(), (roll,), (roll,), (roll,), (Unsure(seat=seat),), (Bell(id=night.bell),)])
    written = Written(lease=table.lease, entries=entries if table.round <= night.started else ())
    version = chance.choice([VERSION] * 5 + ["0.0"])
    return "report", Report(version=version, current=written, ready=chance.random() < 0.5)
