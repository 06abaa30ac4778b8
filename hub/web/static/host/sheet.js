// One table's round: every throw with its picture, the corrections, and their history.
import { bothCounters, whoThrewIt } from "../counters.js";
import { TEAMS, count, dice, el, pair, range } from "../kit.js";
import { follow } from "../link.js";
import { button, card, choice, close, hint, newId, open, say, then, toggle } from "../phone.js";
import { question, ruling } from "../question.js";
import { ONE, askForBuncos, askForResult } from "../result-form.js";
import { keypad, teams, worth } from "../scoring.js";
import { askHowTheySat, turnOf } from "../seats.js";
import { hub, link, send, sending } from "./hub.js";
import { columns } from "./wide.js";

const RECENT = 30;
let place, shown, stop, all;

export function leaveSheet() {
  stop?.();
  place = shown = stop = all = null;
}

const where = () => ({ round: shown.round, table: shown.number });
const who = (seat) => turnOf(shown.names, seat);
const strike = (entry) => send("void", { ...where(), id: newId(), entry });
const picture = (play, spec, alt) => play.picture && el(spec, { src: `/api/table/${shown.number}/picture/${shown.round}/${play.id}`, alt, loading: "lazy" });

/** `id` is chosen when the dialog opens, so a correction that is sent twice counts once. */
async function correct(what, id, details, words) {
  const at = where(), undo = sending("void", { ...at, id: newId(), entry: id });
  if (!(await send(what, { ...at, id, ...details }))) return;
  close();
  say(words, { undo });
}

function addMissed(before, by_die, counted) {
  const id = newId();
  if (counted) return open("Add a missed throw", () => bothCounters(id, shown, ({ call, seat }) => correct("insert", id, { before, call, seat }, "The throw is added.")));
  let shift = true;
  const moves = before && !by_die;
  open("Add a missed throw", () => [
    keypad({ ...shown, by_die }, (call) => correct("insert", id, { before, call, shift: Boolean(moves && shift && call === "blank") }, "The throw is added.")),
    moves && [toggle(".tick.wide", "Move the later throws on by one seat", shift, then(() => (shift = !shift))),
      hint("A missed throw with no points leaves every later throw with the wrong player. Untick this if the table had already put that right.")],
  ]);
}

function review(play) {
  const id = newId(), thrown = !["bell", "roller", "lapse", "counting", "all_thrown"].includes(play.kind);
  open(thrown ? `${play.name}'s throw` : { bell: "The bell", counting: "Counters", all_thrown: "That was all", roller: "A change of roller", lapse: "The camera was blind" }[play.kind], () => [
    picture(play, "img.throw", "The throw"),
    thrown && [el("h3", "What was it really?"), play.counted ? bothCounters(id, shown, ({ call, seat }) => correct("fix", id, { entry: play.id, call, seat }, "The throw is fixed.")) : keypad({ ...shown, by_die: play.by_die }, (call) => correct("fix", id, { entry: play.id, call }, "The throw is fixed."))],
    el(".buttons",
      !play.id.startsWith("bell-") && play.kind !== "counting" && button("", "Strike it out", () => correct("void", id, { entry: play.id }, "It is struck out.")),
      button("", "Add a throw before it", () => addMissed(play.id, play.by_die, play.counted))),
  ]);
}

function playRow(play) {
  const words = { bell: "The bell", counting: "Counters from here on, so only points are listed", all_thrown: "The table said that all was thrown", lapse: "The camera was blind here, and may have missed throws", roller: `The dice went to ${play.name}` }[play.kind];
  const detail = play.kind === "unsure" ? "Unsure, so no points" : play.kind === "roll" ? "Did not count" : play.by_die ? "Tie-break" : worth(play);
  return button(".row.plain.play", [
    picture(play, "img.thumb", ""),
    words ? el("span.soft", words) : el(`span.${TEAMS[(play.seat - 1) % 2]}`, play.name, el("small", { class: play.points ? "gold" : "soft" }, detail)),
    play.dice && dice(play.counted && play.kind === "targets" ? play.dice.filter(Boolean) : play.dice, shown.target),
  ], () => review(play), { key: play.id });
}

function change(entry) {
  const thrown = (values) => (values?.length ? dice(values, shown.target) : values ? "no points" : "an unsure throw");
  const rolls = (kind, counts) => [
    ...(counts?.seats ?? []).flatMap((rolled, at) => (rolled ? `${count(rolled, ONE[kind])} for ${who(at + 1)}` : [])),
    ...(counts?.leavers ?? []).flatMap(([id, rolled]) => (rolled ? `${count(rolled, ONE[kind])} for ${hub.view.players.find((player) => player.id === id)?.label}` : [])),
  ];
  const result = ({ winner, points, buncos, leavers, triples, wipeouts }) => [
    `${pair(shown.names, TEAMS.indexOf(winner))} won${points ? ` ${Math.max(...points)} to ${Math.min(...points)}` : ""}`,
    ...rolls("buncos", { seats: buncos, leavers }), ...rolls("triples", triples), ...rolls("wipeouts", wipeouts),
  ].join(", ");
  const words = {
    fix: () => [`${entry.name}: `, thrown(entry.was), " changed to ", thrown(entry.dice)],
    void: () => [`${entry.name}: `, thrown(entry.was), " struck out"],
    insert: () => [`${entry.name}: `, thrown(entry.dice), ` added${entry.shift ? ", and later throws moved on" : ""}`],
    roller: () => `The dice were given to ${entry.name}`,
    ruling: () => ruling(entry),
    result: () => (entry.result ? `Typed: ${result(entry.result)}` : "The typed result was taken back"),
  }[entry.kind]();
  const action = entry.kind === "result" ? entry.latest && button("", "Undo", sending("type_result", { ...where(), result: entry.was }))
    : button("", entry.undone_by ? "Redo" : "Undo", () => strike(entry.undone_by ?? entry.id));
  return el(".row.change", el("span", entry.undone_by ? el("s", words) : words, el("small.soft", `${entry.by === "host" ? "By the host" : "At the table"}${entry.undone_by ? ", then undone" : ""}`)), action);
}

export function sheet({ now, table_counts }, round, number) {
  if (place !== `${round}/${number}`) {
    leaveSheet();
    place = `${round}/${number}`;
    stop = follow(`/api/sheet/${place}`, (view) => (shown = view.sheet));
  }
  const go = (toRound, toTable) => location.replace(`#sheet/${toRound}/${Math.min(toTable, table_counts[toRound - 1])}`);
  const numbered = (length, word) => range(length).map((each) => [each, `${word} ${each}`]);
  const top = el("header.top", link(".button", "play", "‹ Back"), el("h1", `Table ${number}`, el("small.soft", `Round ${round}${shown ? `, rolling ${shown.target}s` : ""}`)));
  if (!shown) return top;
  const plays = [...shown.plays].reverse();
  const giveDice = (shown.roller || shown.asks_roller) && !shown.by_die && ((seat) => correct("set_roller", newId(), { seat }, `${who(seat)} has the dice.`));
  const opened = shown, typeResult = () => askForResult(`Table ${number}, round ${round}`, () => shown ?? opened, (result) => send("type_result", { round, table: number, result }));
  const typeBuncos = () => askForBuncos(`Table ${number}, round ${round}`, () => shown ?? opened, (typed) => send("type_buncos", { round, table: number, ...typed }));
  const satDifferently = () => askHowTheySat(shown, (sitting) => send("sat_differently", { round, table: number, ...sitting }));
  const urgent = !shown.winner && (shown.finished || now.phase === "finishing");
  return [top, columns([
    round === now.round && question(hub.view.tables[number - 1]),
    shown.unnamed.map((asked) => card(null, whoThrewIt(asked, (seat) => correct("name_thrower", newId(), { entry: asked.entry, seat }, `It is on ${asked.names[seat - 1]}'s card.`)))),
    teams(shown, giveDice), giveDice && hint(shown.asks_roller ? "Tap whoever is about to start her turn." : "Tap a name to give her the dice."),
    shown.abandoned ? [hint("The night was ended in this round, so only its Buncos count."), button("", "Type its Buncos", typeBuncos)] : shown.started && button(urgent ? ".main" : "", shown.result ? "Change the typed result" : "Type the result", typeResult),
    !shown.result && el(".buttons.quiet", button("", "They sat differently", satDifferently)),
    shown.result && !shown.abandoned && plays.length > 0 && hint("The typed result decides this round, whatever the throws say."),
  ], [
    shown.started && card("Throws, latest first",
      plays.length ? el("", (all ? plays : plays.slice(0, RECENT)).map(playRow)) : hint("None so far."),
      el(".buttons", !all && plays.length > RECENT && button("", `Show all ${plays.length}`, then(() => (all = true))),
        !shown.winner && button("", "Add a missed throw", () => addMissed(null, shown.by_die, shown.counted)))),
  ], [
    shown.history.length > 0 && card("History of changes", el("", shown.history.map(change))),
    card("Another sheet", el("",
      choice("Round", round, numbered(Math.max(now.played, round), "Round"), (other) => go(other, number)),
      choice("Table", number, numbered(table_counts[round - 1] ?? 0, "Table"), (other) => go(round, other)))),
  ])];
}
