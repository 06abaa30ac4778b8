"""An announced winner changes only by the host's own act on that prize, and what the room has seen stays seen."""

import random
from collections import Counter
from contextlib import closing, suppress

import pytest
from pydantic import ValidationError

from hub.night import facts, holders, winnings
from hub.night.stages import Stage
from hub.web.views.prize_notes import prize_notes
from hub.web.views.prizes import ceremony
from plumbing import TroubleError
from tests.helpers.anything import GUESTS, any_result
from tests.helpers.lone_room import LoneRoom

KINDS = ["wins", "wins", "wins", "door", "door", "booby", "buncos", "points", "clothespin", "first_bunco"]


@pytest.fixture
def host(tmp_path):
    """Linda and Rosa play Pat and Bev at table 1, and Mei and Zoë play Carol and Deb at table 2."""
    with closing(LoneRoom(tmp_path / "nights")) as made:
        made.do("add_players", names="\n".join(GUESTS[:8]))
        yield made


def give(host, **kinds):
    """Each prize's id is its name."""
    prizes = [{"id": name, "name": name, "kind": kind, "share": 10} for name, kind in kinds.items()]
    host.do("change_stakes", prizes=prizes)


def begin(host):
    host.do("end_night", id=host.night.id)
    host.do("reveal", count=0)


def throw(host, *dice):
    """Returns who threw."""
    throwers = []
    for pips in dice:
        summons = winnings.summons(host.night)
        throwers.append(summons.name)
        host.do("roll_off", summons_id=summons.id, pips=pips)
    return throwers


def on_the_board(host):
    return ceremony(host.night, secret=False)


def seen(host):
    return {prize["key"]: prize["winner"] for prize in on_the_board(host)["prizes"] if prize["shown"]}


def note(host, prize):
    return prize_notes(host.night)["by_prize"][prize]


def all_that_is_shown(host):
    """A summons has a new id each time that it is made."""
    views = [ceremony(host.night, secret=secret) for secret in (False, True)]
    views = [{**view, "summons": view["summons"] and view["summons"].name} for view in views]
    return views, prize_notes(host.night), winnings.accounts(host.night), host.night.stage


def restart(host):
    before = all_that_is_shown(host)
    host.restart()
    assert all_that_is_shown(host) == before


def test_drawing_one_door_prize_again_leaves_the_others_and_can_be_undone(host):
    give(host, Wine="door", Soap="door", Cake="door")
    host.play_round("us", "us")
    begin(host)
    host.do("reveal", count=3)
    before = seen(host)
    gone_home = on_the_board(host)["prizes"][0]["id"]
    for _ in range(2):
        host.do("draw_again", player=gone_home)
    restart(host)
    assert seen(host)["Wine"] not in before.values()
    assert seen(host) | {"Wine": before["Wine"]} == before
    assert on_the_board(host)["latest"] == "Wine"
    host.do("take_back_winner", prize="Wine", changes=1)
    assert seen(host) == before


def test_a_draw_passes_over_whoever_has_gone_and_says_when_nobody_is_left(host):
    give(host, Wine="door")
    host.play_round("us", "us")
    begin(host)
    host.do("reveal", count=1)
    first, *gone, last = host.night.ceremony.draw
    for player in gone:
        host.do("change_player", id=player, present=False, correcting=True)
    host.do("draw_again", player=first)
    with pytest.raises(TroubleError, match="Nobody is left to draw"):
        host.do("draw_again", player=last)
    assert seen(host) == {"Wine": host.night.name(last)}


def test_a_prize_added_during_the_ceremony_is_hidden_hides_nothing_and_takes_no_money_back(host):
    give(host, Buncos="buncos", Booby="booby")
    host.play_round({"winner": "us", "buncos": [1, 0, 0, 0]}, "us")
    begin(host)
    throw(host, 1, 6, 2, 3)
    host.do("reveal", count=1)
    assert (seen(host), winnings.worths(host.night)) == ({"Booby": "Bev"}, [40, 40])
    host.do("add_prize", prize={"id": "Wine", "name": "Wine", "kind": "door", "share": 10})
    restart(host)
    assert (seen(host), winnings.worths(host.night)) == ({"Booby": "Bev"}, [20, 40, 20])
    assert (on_the_board(host)["latest"], on_the_board(host)["next"]) == ("Booby", "Wine")
    host.do("change_stakes", fee=15)
    assert winnings.worths(host.night) == [40, 40, 40]


def test_a_correction_that_changes_who_is_tied_has_new_dice_thrown_and_undoing_it_brings_the_old_back(host):
    give(host, First="wins")
    host.play_round("us", "us")
    begin(host)
    assert throw(host, 6, 1, 2, 3) == ["Linda", "Rosa", "Mei", "Zoë"]
    host.type_result(1, 2, "them")
    restart(host)
    assert throw(host, 1, 5, 2, 3) == ["Linda", "Rosa", "Carol", "Deb"]
    assert winnings.winners(host.night) == {"First": (3,)}
    host.type_result(1, 2, "us")
    assert winnings.winners(host.night) == {"First": (1,)}


def test_a_correction_is_put_to_the_host_on_the_prize_that_it_bears_on(host):
    give(host, Buncos="buncos", Wine="door")
    host.play_round({"winner": "us", "buncos": [1, 0, 0, 0]}, "us")
    begin(host)
    host.do("reveal", count=3)
    host.type_result(1, 2, "us", buncos=[2, 0, 0, 0])
    assert (seen(host)["Buncos"], note(host, "Buncos")["instead"]["name"]) == ("Linda", "Mei")
    assert note(host, "Wine")["instead"] is None
    with pytest.raises(TroubleError, match="The cards have changed again"):
        host.do("give_prize", prize="Buncos", player=2)
    host.do("give_prize", prize="Buncos", player=5)
    restart(host)
    assert (seen(host)["Buncos"], note(host, "Buncos")["instead"]) == ("Mei", None)


def test_a_tie_that_comes_to_light_after_the_announcement_is_rolled_off_only_if_the_host_asks(host):
    give(host, Buncos="buncos")
    host.play_round({"winner": "us", "buncos": [1, 0, 0, 0]}, "us")
    begin(host)
    host.do("reveal", count=1)
    host.type_result(1, 2, "us", buncos=[1, 0, 0, 0])
    assert (note(host, "Buncos")["tie"]["names"], winnings.summons(host.night)) == (["Linda", "Mei"], None)
    host.do("call_roll_off", prize="Buncos", on=True)
    assert throw(host, 2, 5) == ["Linda", "Mei"]
    assert (seen(host), note(host, "Buncos")["instead"]["name"]) == ({"Buncos": "Linda"}, "Mei")


def test_another_round_or_another_game_takes_no_announced_prize_away(host):
    give(host, Buncos="buncos")
    host.play_round({"winner": "us", "buncos": [1, 0, 0, 0]}, "us")
    begin(host)
    host.do("reveal", count=2)
    host.do("play_on", round=2)
    host.do("choose_preset", preset="charity")
    host.play_round("us", "us")
    begin(host)
    assert seen(host) == {"Buncos": "Linda"}
    host.do("new_night", id=host.night.id)
    assert [prize.name for prize in host.night.stakes.prizes] == ["Most wins", "Most Buncos"]


def test_moving_a_prize_moves_its_roll_off(host):
    give(host, Wins="wins", Losses="losses")
    host.play_round("us", "us")
    begin(host)
    assert winnings.summons(host.night).name == "Linda"
    host.do("move_prize", id="Losses", place=0)
    assert winnings.summons(host.night).name == "Pat"


def test_a_whole_list_of_prizes_without_ids_keeps_their_winners(host):
    host.do("change_stakes", prizes=[{"kind": "door", "name": name} for name in "AB"])
    begin(host)
    host.do("reveal", count=1)
    before = seen(host)
    for names in ("CBA", "CDA"):
        host.do("change_stakes", prizes=[{"kind": "door", "name": name} for name in names])
        assert [prize["shown"] for prize in on_the_board(host)["prizes"]] == [False, True, False]
        assert seen(host) == before


@pytest.mark.parametrize(("agreed", "winner", "spent"), [(True, "Linda", 80), (False, None, 0)])
def test_a_prize_that_needs_figures_which_a_table_did_not_record_waits_for_the_host(host, agreed, winner, spent):
    give(host, Points="points")
    host.play_round({"winner": "us", "points": [21, 4]}, "us")
    begin(host)
    assert note(host, "Points")["gaps"] == [{"number": 2, "rounds": [1]}]
    with pytest.raises(TroubleError, match='Answer the question about "Points" first'):
        host.do("reveal", count=1)
    host.do("agree_to_figures", prize="Points", answer=agreed)
    if agreed:
        throw(host, 5, 2)
    host.do("reveal", count=1)
    restart(host)
    assert (seen(host), winnings.accounts(host.night).prizes) == ({"Points": winner}, spent)


@pytest.mark.parametrize("end", ["clothespin", "first_bunco"])
@pytest.mark.parametrize(("player", "name"), [(1, "Linda"), (4, "Bev")])
def test_the_host_is_asked_for_the_order_of_typed_buncos_before_the_prize_is_given(host, end, player, name):
    give(host, Prize=end)
    host.play_round({"winner": "us", "buncos": [1, 0, 0, 1]}, "us")
    begin(host)
    assert holders.holder(host.night, end) == (None, (1, 4))
    with pytest.raises(TroubleError, match="Answer the question"):
        host.do("reveal", count=1)
    host.do("name_holder", end=end, player=player)
    host.do("reveal", count=1)
    restart(host)
    assert (seen(host), holders.holder(host.night, end).player) == ({"Prize": name}, player)


def test_the_hosts_word_on_the_clothespin_holds_until_a_later_bunco_is_rolled(host):
    host.ring("start")
    host.type_result(1, 2, "us", buncos=[1, 1, 0, 0])
    host.do("name_holder", end="clothespin", player=5)
    host.restart()
    assert holders.holder(host.night, "clothespin") == (5, ())
    host.tap(1, "bunco")
    assert holders.holder(host.night, "clothespin") == (1, ())
    assert holders.clothespin_before_the_latest_bunco(host.night) == 5
    host.do("void", round=1, table=1, id="slip", entry=host.night.table(1).score.rolls[-1].id)
    assert holders.holder(host.night, "clothespin") == (5, ())
    host.type_result(1, 2, "us", buncos=[1, 1, 1, 0])
    assert holders.holder(host.night, "clothespin").in_doubt == (5, 7)
    host.type_result(1, 2, "us", buncos=[0, 1, 0, 0])
    assert holders.holder(host.night, "clothespin") == (6, ())


def test_a_ceremony_that_release_0_1_0_stored_keeps_its_winners_from_then_on(host):
    """It stored a count, let dice stand when the tie changed, and gave the clothespin by the roster's order."""
    give(host, First="wins", Points="points", Pin="clothespin", Wine="door")
    host.play_round({"winner": "us", "buncos": [1, 0, 0, 1], "points": [42, 21]}, "us")
    host.do("end_night", id=host.night.id)
    dice = [("wins", 1, 6, 3), ("wins", 1, 1, 2), ("wins", 1, 3, 4), ("wins", 1, 5, 6), ("wins", 1, 7, 1)]
    dice += [("points", 42, 1, 2), ("points", 42, 3, 5)]
    thrown = [facts.RolledOff(throw=(kind, player, pips), figure=figure) for kind, figure, player, pips in dice]
    host.log.append([facts.Drawn(players=(8, 2)), facts.Revealed(count=0), *thrown, facts.Revealed(count=5)], 99)
    host.restart()
    as_it_was = {"First": "Mei", "Points": "Rosa", "Pin": "Bev", "Wine": "Deb"}
    assert (seen(host), host.night.stage, on_the_board(host)["all_shown"]) == (as_it_was, Stage.CLOSED, True)
    before = on_the_board(host)["prizes"], prize_notes(host.night)
    host.do("change_player", id=6, name="Caroline")
    assert (on_the_board(host)["prizes"], prize_notes(host.night)) == before
    host.type_result(1, 2, "them")
    restart(host)
    assert (seen(host), winnings.accounts(host.night).prizes) == (as_it_was, 80)


def test_the_game_keeps_its_name_and_its_fee_however_its_rules_are_changed(host):
    host.do("change_stakes", fee=15)
    host.do("change_rules", keep_dice=False, after_bell="finish_turn", tie_break="circuit", rotation="ladder")
    ours = host.night.rules
    for _ in range(2):
        host.restart()
        assert host.night.preset == "club"
        host.do("choose_preset", preset="club")
        assert (host.night.rules, host.night.stakes.fee) == (ours, 15)
        host.do("end_night", id=host.night.id)
        host.do("new_night", id=host.night.id)


class AnyHost:
    """Does anything that a host might during a ceremony. Each method gives a command, and its undo if it has one."""

    def __init__(self, host, chance):
        self.host, self.chance = host, chance

    def any_command(self):
        night = self.host.night
        acts = [self.step_on] * 8 + [self.correct] * 3 + [self.add, self.change_the_room, self.name_holder]
        if night.stakes.prizes:
            self.prize = self.chance.choice(night.stakes.prizes)
            acts += [self.draw_again, self.give, self.call_roll_off] * 2 + [
                self.agree,
                self.edit,
                self.move,
                self.remove,
            ]
        return self.chance.choice(acts)()

    def step_on(self):
        view = on_the_board(self.host)
        if view["summons"]:
            die = {"do": "roll_off", "summons_id": view["summons"].id, "pips": self.chance.randint(1, 6)}
            return die, {"do": "undo_roll_off", "thrown": view["thrown"] + 1}
        return {"do": "reveal", "count": self.chance.choice([view["revealed"] + 1] * 3 + [0])}, None

    def correct(self):
        at = {"do": "type_result", "round": self.chance.randint(1, 2), "table": self.chance.randint(1, 2)}
        return {**at, "result": any_result(self.chance)}, None

    def change_the_room(self):
        player = self.chance.randint(1, 8)
        return self.chance.choice(
            [
                {"do": "change_player", "id": player, "present": self.chance.random() < 0.5},
                {"do": "change_player", "id": player, "retired": True},
                {"do": "add_players", "names": self.chance.choice(GUESTS)},
                {"do": "change_stakes", "one_each": self.chance.random() < 0.5},
            ]
        ), None

    def name_holder(self):
        end = self.chance.choice(["clothespin", "first_bunco"])
        undo = {"do": "take_back_holder", "end": end, "said": prize_notes(self.host.night)[end]["said"] + 1}
        return {"do": "name_holder", "end": end, "player": self.chance.randint(1, 8)}, undo

    def add(self):
        prize = {"id": f"p{self.host.night.revision}", "kind": self.chance.choice(KINDS), "name": "New", "share": 7}
        return {"do": "add_prize", "prize": prize}, {"do": "remove_prize", "id": prize["id"]}

    def remove(self):
        undo = {"do": "add_prize", "prize": self.prize.model_dump(), "place": self._place()}
        return {"do": "remove_prize", "id": self.prize.id}, undo

    def move(self):
        move = {"do": "move_prize", "id": self.prize.id}
        return {**move, "place": self.chance.randint(0, 4)}, {**move, "place": self._place()}

    def edit(self):
        change = self.chance.choice([{"name": "Renamed"}, {"kind": self.chance.choice(KINDS)}])
        return {"do": "change_prize", "id": self.prize.id, **change}, None

    def agree(self):
        answer = {"do": "agree_to_figures", "prize": self.prize.id}
        return {**answer, "answer": self.chance.random() < 0.7}, {**answer, "answer": self._note()["agreed"]}

    def call_roll_off(self):
        call = {"do": "call_roll_off", "prize": self.prize.id}
        return {**call, "on": True}, {**call, "on": False}

    def draw_again(self):
        winner, *_ = winnings.announced(self.host.night).get(self.prize.id) or [0]
        return {"do": "draw_again", "prize": self.prize.id, "player": winner}, self._taking_back()

    def give(self):
        player, *_ = winnings.disputed(self.host.night).get(self.prize.id, [1]) or [None]
        return {"do": "give_prize", "prize": self.prize.id, "player": player}, self._taking_back()

    def _taking_back(self):
        return {"do": "take_back_winner", "prize": self.prize.id, "changes": self._note()["changes"] + 1}

    def _note(self):
        return note(self.host, self.prize.id)

    def _place(self):
        return self.host.night.stakes.prizes.index(self.prize)


def obeyed(host, command):
    before = host.night.revision
    with suppress(TroubleError, ValidationError):
        host.do(command["do"], **command, correcting=True)
    return host.night.revision > before


def handed_over(host):
    return {each["key"]: (each["id"], each["worth"]) for each in on_the_board(host)["prizes"] if each["shown"]}


def begin_any_ceremony(host, chance, ties="roll_off"):
    host.do("add_players", names="\n".join(GUESTS[:8]))
    give(host, **{f"Prize{place}": kind for place, kind in enumerate(chance.choices(KINDS, k=6))})
    host.do("change_stakes", one_each=chance.random() < 0.5, ties=ties)
    host.play_round("us", {"winner": "us", "points": [21, 3], "buncos": [1, 0, 0, 0]})
    host.play_round("us", {"winner": "them", "buncos": chance.choices([0, 1], k=4)})
    host.do("end_night", id=host.night.id)
    host.commit([facts.CeremonyBegun(draw=chance.sample(range(1, 9), 8))])


def settle_everything(host, chance):
    """Throw each die that is due, and answer each question."""
    for prize in host.night.stakes.prizes:
        if note(host, prize.id)["question"] == "order":
            host.do("name_holder", end=prize.kind, player=holders.holder(host.night, prize.kind).in_doubt[0])
        if note(host, prize.id)["question"] == "figures":
            host.do("agree_to_figures", prize=prize.id, answer=True)
    while winnings.summons(host.night):
        throw(host, chance.randint(1, 6))


@pytest.mark.parametrize("ties", ["roll_off", "split"])
def test_left_to_itself_a_ceremony_announces_what_the_console_foretold_and_the_cards_never_object(tmp_path, ties):
    for seed in range(20):
        with closing(LoneRoom(tmp_path / f"nights-{seed}")) as host:
            begin_any_ceremony(host, chance := random.Random(seed), ties)
            host.do("change_prize", id=f"Prize{seed % 6}", gift="Wine")
            settle_everything(host, chance)
            foretold = winnings.winners(host.night), winnings.worths(host.night)
            for count in range(1, 7):
                host.do("reveal", count=count)
                assert (winnings.winners(host.night), winnings.worths(host.night)) == foretold, seed
                notes = prize_notes(host.night)["by_prize"].values()
                assert not any(each["instead"] or each["tie"] for each in notes), seed
            assert winnings.announced(host.night) == foretold[0]


def test_whatever_is_corrected_a_roll_off_has_only_the_dice_that_those_very_players_threw_in_it(tmp_path):
    for seed in range(10):
        with closing(LoneRoom(tmp_path / f"nights-{seed}")) as host:
            begin_any_ceremony(host, chance := random.Random(seed))
            anyone, thrown = AnyHost(host, chance), Counter()
            for _ in range(60):
                roll_off = winnings.open_roll_off(host.night)
                if roll_off and chance.random() < 0.8:
                    tied = roll_off.tie.kind, roll_off.tie.players
                    assert sum(map(len, roll_off.dice.values())) == thrown[tied], seed
                    throw(host, chance.randint(1, 6))
                    thrown[tied] += 1
                else:
                    obeyed(host, anyone.correct()[0])
            assert len(thrown) > 1


def test_whatever_the_host_does_a_winner_changes_only_by_an_act_on_that_prize_and_each_undo_is_exact(tmp_path):
    done, undone = Counter(), Counter()
    for seed in range(10):
        with closing(LoneRoom(tmp_path / f"nights-{seed}")) as host:
            begin_any_ceremony(host, chance := random.Random(seed))
            anyone = AnyHost(host, chance)
            for _ in range(150):
                command, undo = anyone.any_command()
                everything, before, coming = all_that_is_shown(host), handed_over(host), on_the_board(host)["next"]
                if not obeyed(host, command):
                    continue
                done[command["do"]] += 1
                after = handed_over(host)
                changed = {prize for prize in before | after if before.get(prize) != after.get(prize)}
                about = {"reveal": coming, "remove_prize": command.get("id")}
                about |= dict.fromkeys(["draw_again", "give_prize"], command.get("prize"))
                assert changed <= {about.get(command["do"])}, (seed, command)
                if chance.random() < 0.05:
                    restart(host)
                if undo and chance.random() < 0.4:
                    assert obeyed(host, undo), (seed, command)
                    assert all_that_is_shown(host) == everything, (seed, command)
                    undone[command["do"]] += 1
    assert min(done[act] for act in ("reveal", "type_result", "change_prize", "change_stakes")) > 5
    assert {"roll_off", "draw_again", "give_prize", "call_roll_off", "remove_prize", "name_holder"} <= set(undone)
