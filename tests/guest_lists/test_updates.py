"""A newer export brings the list up to date, and undoes nothing that the host or the door has done."""

import random
import re
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import ValidationError

from bunco.players import Player
from hub.commands.club import merge
from hub.night import facts
from tests.helpers.lists import HEADINGS, SAMPLES, export, imported, older_and_newer, previewed, ticket
from tests.helpers.lone_room import LoneRoom

OLDER, NEWER = older_and_newer()


@pytest.fixture
def club(tmp_path):
    with closing(LoneRoom(tmp_path / "nights")) as made:
        yield made


@pytest.fixture
def room(club):
    club.do("choose_preset", preset="charity")
    club.do("change_stakes", fee=25)
    return club


def listed(room):
    return {player.name: player.paid for player in room.night.players.values() if not player.retired}


def figures(room):
    players = [player for player in room.night.players.values() if not player.retired]
    return len(players), room.night.stakes.fee * sum(player.paid for player in room.night.players.values())


def id_of(room, name):
    return next(player.id for player in room.night.players.values() if player.name == name)


def changes_nothing(room, data):
    before = room.night.revision
    imported(room, data)
    return room.night.revision == before


def as_the_first_release_imported(room, data):
    guests = previewed(room, data)[0].guests
    players = [
        Player(id=id_, name=guest.name, listed_as=guest.name, present=False, paid=True, member=False)
        for id_, guest in enumerate(guests, 1)
    ]
    room.commit([facts.PlayersSet(players=tuple(players))])


@pytest.mark.parametrize("first", [lambda room, data: imported(room, data, paid=True), as_the_first_release_imported])
def test_a_newer_export_names_two_plus_ones_corrects_a_spelling_and_refunds_a_ticket(room, first):
    first(room, OLDER)
    assert figures(room) == (102, 2550)
    room.restart()
    assert imported(room, NEWER) == [
        ("renamed", "Mina Lund"),
        ("renamed", "Una Stone"),
        ("renamed", "Ada Park"),
        ("refunded", "Dot Reyes"),
    ]
    room.restart()
    assert figures(room) == (101, 2525)
    assert changes_nothing(room, NEWER)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_any_sample_is_imported_whole_and_a_second_time_changes_nothing(room, path):
    imported(room, path.read_bytes(), paid=True)
    names = [player.name for player in room.night.players.values()]
    assert names == path.with_suffix(".expected").read_text(encoding="utf-8").splitlines()
    assert changes_nothing(room, path.read_bytes())
    assert "@" not in "".join(player.model_dump_json() for player in room.night.players.values())


def test_an_order_with_a_quantity_is_later_named_row_by_row(room):
    imported(room, "Order,Name,Quantity\n1,Fay Lund,3\n2,Gia Rossi,2\n3,Ada Prak,2")
    imported(room, "Order,Name,Quantity\n1,Fay Lund,3\n1,Mina Lund,3\n2,Gia Rossi,1\n3,Ada Park,2")
    assert {*listed(room)} == {
        "Fay Lund",
        "Mina Lund",
        "Guest of Fay Lund",
        "Gia Rossi",
        "Ada Park",
        "Guest of Ada Park",
    }
    assert len(room.night.players) == 7


def test_what_the_host_and_the_door_did_stands(room):
    older = "Name,Paid\nAda Park,no\nBea Cox,no\nCat Roy,yes\nDee Fox,yes\nEve Stone,no\nFay Lund,yes\nGil May,no"
    imported(room, older)
    room.do("change_player", id=1, name="Addie Park")
    room.at_check_in("mark_paid", id=2, paid=True)
    room.do("change_player", id=3, retired=True)
    room.at_check_in("check_in", id=4, present=True)
    room.do("change_player", id=6, paid=False)
    room.at_check_in("mark_paid", id=7, paid=True)
    room.at_check_in("walk_in", name="Una Listed", namesakes=0)
    newer = "Name,Paid\nAda Park,no\nBea Cox,no\nCat Roy,yes\nEve Stone,Cash\nFay Lund,yes\nHope Day,no"
    assert imported(room, newer) == [
        ("removed", "Cat Roy"),
        ("paid", "Eve Stone"),
        ("new", "Hope Day"),
        ("kept", "Dee Fox"),
        ("kept", "Gil May"),
    ]
    paid = {"Bea Cox", "Dee Fox", "Eve Stone", "Gil May"}
    assert listed(room) == {name: name in paid for name in [*paid, "Addie Park", "Fay Lund", "Una Listed", "Hope Day"]}
    assert room.night.present == [4, 8]
    assert changes_nothing(room, newer)


def test_the_host_can_overrule_a_change(room):
    imported(room, "Ada\nBea\nCat\nDee\nEve")
    room.do("change_player", id=1, retired=True)
    room.at_check_in("check_in", id=4, present=True)
    changes = previewed(room, "Ada\nBea\nCat")[1].changes
    assert [change.kind for change in changes] == ["removed", "kept", "gone"]
    imported(room, "Ada\nBea\nCat", answers={change.key: "yes" for change in changes})
    assert [*listed(room)] == ["Ada", "Bea", "Cat", "Eve"]
    assert changes_nothing(room, "Ada\nBea\nCat")


def test_a_guest_who_has_played_keeps_her_results_when_her_ticket_passes_to_another(room):
    rows = [ticket(at, at, name) for at, name in enumerate(["Ada Park", "Bea Cox", "Cat Roy", "Dee Fox"])]
    imported(room, export(rows), paid=True)
    for id_ in range(1, 5):
        room.at_check_in("check_in", id=id_, present=True)
    room.play_round("us")
    assert imported(room, export([ticket(0, 0, "Zoë Marsh"), *rows[1:]])) == [
        ("new", "Zoë Marsh"),
        ("kept", "Ada Park"),
    ]
    assert (room.night.name(1), room.night.present) == ("Ada Park", [1, 2, 3, 4])


def test_a_second_list_makes_nobody_gone_and_each_is_updated_by_its_own(room):
    imported(room, OLDER, paid=True)
    zeffy = (
        "Guest name,Ticket number,Status\nNora Quill,1,Valid\nPia Quill,2,Valid\nZoë Marsh,3,Valid\nFay Lund,4,Refunded"
    )
    assert [kind for kind, _ in imported(room, zeffy, paid=True)] == ["new"] * 3
    assert imported(room, "Sue Orr\nAlma Abbott") == [("new", "Sue Orr")]
    assert imported(room, f"{HEADINGS}\n{ticket(9, 9, 'Liz Ng')}", paid=True) == [("new", "Liz Ng")]
    assert len(imported(room, NEWER)) == 4
    assert imported(room, zeffy.replace("Pia Quill", "Ivy Poe")) == [("renamed", "Ivy Poe")]
    assert figures(room) == (106, 25 * 105)


def test_a_list_that_shares_only_some_names_is_asked_about(room):
    imported(room, "Ada\nBea\nCat\nDee")
    found, plan = previewed(room, "Ada\nEve")
    (question,) = found.asker.eithers
    assert (question["sure"], [change.kind for change in plan.changes]) == (False, ["new"])
    imported(room, "Ada\nEve", answers={question["key"]: "yes"})
    assert [*listed(room)] == ["Ada", "Eve"]


def test_a_plain_list_renames_only_for_one_slip_of_the_finger_and_asks(room):
    same = "Bea Cox\nCat Roy\nDee Fox\nEve Stone\n"
    imported(room, f"{same}Ada Prak\nJan\nPat M")
    found, plan = previewed(room, f"{same}Ada Park\nJen\nPat N")
    assert sorted(change.kind for change in plan.changes) == ["gone", "gone", "new", "new", "renamed"]
    no = {found.asker.eithers[-1]["key"]: "no"}
    assert ("gone", "Ada Prak") in imported(room, f"{same}Ada Park\nJen\nPat N", answers=no)


def test_answers_and_mended_lines_are_remembered(room):
    older = "Name,RSVP\nAda Park,Count me in\nBea Cox,Away that week\nCat Dee,Yes\nNapkins,Yes\nthe other Sue,Yes"
    found, _ = previewed(room, older)
    away = {value["key"]: "no" for value in found.asker.sortings[0]["values"] if value["words"].startswith("Away")}
    split, dropped, taken_in = (line.key for line in found.lines[-3:])
    imported(room, older, away, {split: ["Cat", "Dee"], dropped: [], taken_in: ["Sue"]})
    room.restart()
    assert [*listed(room)] == ["Ada Park", "Cat", "Dee", "Sue"]
    assert changes_nothing(room, older)
    assert imported(room, f"{older}\nEve Stone,Away that week\nFay Lund,Yes") == [("new", "Fay Lund")]


def test_members_are_matched_and_marked_paid_and_wait_for_the_door(club):
    club.do("add_players", names="Renee Dube\nPat M\nRosa Diaz\nBev Hall")
    club.play_round("us")
    club.do("end_night", id=club.night.id)
    club.do("new_night", id=club.night.id)
    club.do("choose_preset", preset="charity")
    rows = [ticket(1, 1, "Renée Dubé"), ticket(2, 2, "Pat Moss"), ticket(3, 3, "Ada Park")]
    (question,) = previewed(club, export(rows))[0].asker.eithers
    changes = imported(club, export(rows), answers={question["key"]: "yes"}, paid=True)
    assert [kind for kind, _ in changes] == ["member", "paid", "member", "paid", "new", *["unseated"] * 4]
    assert listed(club) == {"Renee Dube": True, "Pat M": True, "Rosa Diaz": False, "Bev Hall": False, "Ada Park": True}
    assert club.night.present == []
    club.at_check_in("check_in", id=3, present=True)
    assert changes_nothing(club, export(rows))
    imported(club, export([ticket(1, 1, "Nora Quill"), *rows[1:]]))
    assert (listed(club)["Renee Dube"], listed(club)["Nora Quill"], club.night.present) == (False, True, [3])
    club.do("end_night", id=club.night.id)
    club.do("new_night", id=club.night.id)
    assert [(player.ticket, player.paid) for player in club.night.players.values()] == [(None, False)] * 4


def test_a_merged_guests_ticket_counts_for_whom_she_became(room):
    room.do("add_players", names="Peggy")
    older = "Name,Paid\nMargaret Cole,no\nAda Park,no"
    imported(room, older)
    room.commit(merge(room.night, [], id=2, into=1))
    assert imported(room, older.replace("Cole,no", "Cole,yes")) == [("paid", "Peggy")]
    assert listed(room) == {"Peggy": True, "Ada Park": False}


def test_an_import_is_undone_after_a_restart_except_for_what_was_done_since(room):
    imported(room, OLDER, paid=True)
    before = listed(room)
    imported(room, NEWER + f"\n{ticket(8, 8, 'Sue Orr')}\n{ticket(9, 9, 'Liz Ng')}".encode())
    room.at_check_in("check_in", id=id_of(room, "Liz Ng"), present=True)
    room.restart()
    latest = room.night.latest_import.id
    for _ in range(2):
        room.do("undo_import", id=latest)
        assert listed(room) == before | {"Liz Ng": True}
    assert ("new", "Sue Orr") in imported(room, NEWER + f"\n{ticket(8, 8, 'Sue Orr')}".encode())


def test_a_cleared_list_can_be_imported_again(room):
    imported(room, OLDER, paid=True)
    room.do("change_player", id=1, retired=True)
    room.do("clear_list")
    assert figures(room) == (0, 0)
    imported(room, NEWER, paid=True)
    assert figures(room) == (101, 2525)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_run_of_exports_the_list_is_the_latest_one(room, seed):
    chance = random.Random(seed)
    pool = [
        f"{first} {last}" for first in ("Ada", "Bea", "Cleo", "Dot") for last in ("Park", "Ortiz", "Vance", "Reyes")
    ]
    sold = {number: [number // 2, chance.choice(pool), "Attending"] for number in range(30)}
    for step in range(8):
        rows = [ticket(order, at, name, pool[order % 16], status) for at, (order, name, status) in sold.items()]
        data = export(chance.sample(rows, len(rows)))
        imported(room, data, paid=not step)
        names = sorted(player.name for player in room.night.players.values() if not player.retired)
        assert names == sorted(guest.name for guest in previewed(room, data)[0].guests)
        assert figures(room)[1] == 25 * sum(status == "Attending" for _, _, status in sold.values())
        assert changes_nothing(room, data)
        renamed, unnamed, refunded, gone = chance.sample(sorted(sold), 4)
        sold[renamed][1], sold[unnamed][1] = chance.choice(pool), ""
        sold[refunded][2] = chance.choice(["Refunded", "Refunded", "Attending"])
        sold[100 + step] = [100 + step, sold.pop(gone)[1], "Attending"]


def test_an_address_or_a_phone_number_is_stored_by_no_way_in(room):
    room.do("add_players", names="Ada Park <ada@example.com>\nBea - 555-123-4567")
    room.at_check_in("walk_in", name="Cat Roy (cell: +1 555 123 4567) cat.roy@example.com", namesakes=0)
    room.do("change_player", id=2, name="bea@example.com Bea Cox")
    with pytest.raises(ValidationError, match="Type her name"):
        room.at_check_in("walk_in", name="555.123.4567", namesakes=0)
    assert [*listed(room)] == ["Ada Park", "Bea Cox", "Cat Roy"]
    assert not re.search(rb"example\.com|123.4567", b"".join(map(Path.read_bytes, room.path.parent.glob("nights*"))))


def test_a_name_that_was_stored_with_an_address_opens_without_it():
    stored = ['{"id": 1, "name": "Ada Park <ada@example.com>"}', '{"id": 2, "name": "bea@example.com"}']
    assert [Player.model_validate_json(each).name for each in stored] == ["Ada Park", "Guest"]


def test_a_fundraiser_that_waited_through_a_club_night_is_still_updated(room):
    imported(room, OLDER, paid=True)
    room.do("choose_preset", preset="club")
    room.seat(4)
    room.play_round("us")
    room.do("end_night", id=room.night.id)
    room.do("new_night", id=room.night.id)
    room.do("choose_preset", preset="charity")
    assert [kind for kind, _ in imported(room, NEWER) if kind != "unseated"] == [*["renamed"] * 3, "refunded"]
    assert figures(room) == (101 + 4, 2525)
