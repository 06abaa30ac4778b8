// A table's page: the scorer where there is no camera, and the camera's mirror where there is one.
import { hear, stayAwake, wakeSpeaker } from "./bell.js";
import { TEAMS, called, count, dice, die, draw, dress, el, pair, roundOf } from "./kit.js";
import { follow } from "./link.js";
import { outbox } from "./outbox.js";
import { attempt, button, card, hint, newId, overlays, sure } from "./phone.js";
import { question } from "./question.js";
import { askForResult, keypad, pipsPad, teams, worth } from "./scoring.js";

const BELL_GRACE_MS = 5000; // for the throw that was in the air, and the hand that taps it
const number = +location.pathname.split("/")[2], url = `/api/table/${number}`;
const phone = (localStorage.phone ??= newId()), taps = outbox(`${url}/tap`);
let view, bellTimer;

const send = (what, details) => attempt(`${url}/tap`, { do: what, ...details });
const isScorer = () => view.sheet?.phone === phone;

/** The scorer's taps wait out a dropped connection. A mirror's would be stale by then, so they are sent once. */
function write(what, details) {
  const tap = { lease: view.sheet.lease, id: newId(), ...details };
  return isScorer() ? taps.add({ do: what, ...tap }) : send(what, tap);
}

function markBell() {
  bellTimer = clearTimeout(bellTimer);
  const id = view.sheet?.bell;
  if (id && isScorer() && !taps.waiting().some((tap) => tap.id === id)) write("mark_bell", { id });
}

function undo() {
  const last = taps.waiting().at(-1);
  if (!taps.dropLast()) write("undo", { entry: last?.do === "throw" ? last.id : view.sheet.last_throw });
}

function takeOver({ table }) {
  const act = () => send("take_over", { phone });
  if (table.scorer === "paper") return act();
  const from = table.scorer === "phone" ? "The other phone" : "The camera";
  sure("Score on this phone?", `${from} will stop scoring this table. Check that the score here is right, and go on from it.`, "Score on this phone", act);
}

function typeResult(shown) {
  const { now } = shown, latest = () => (shown = view.now.round === now.round && view.table ? view : shown).table;
  askForResult(`Round ${now.round}'s result`, latest, (result) => send("type_result", { round: now.round, result }));
}

function bell({ now, table }) {
  const ring = (does) => () => send("ring", { round: now.round, does });
  if (now.phase === "seating") return number === 1 && button(".main", `Start round ${now.round}`, ring("start"));
  if (now.phase !== "playing") return null;
  if (table.ended) return button(".main.urgent", "Ring the bell!", ring("end"));
  return null;
}

function scoring({ now, table, sheet }) {
  const behind = taps.waiting().length > 0;
  const tap = (call) => (write("throw", { call }), markBell());
  const whose = sheet.by_die ? `Tie-break: ${pair(table.names, (table.roller - 1) % 2)} throw one die`
    : `${table.tie_break ? "Tie-break: " : ""}${called(table.names[table.roller - 1])} rolls ${count(sheet.dice, "die", "dice")}`;
  if (isScorer()) {
    return [
      sheet.bell ? el("p.turn.alarm", { role: "status" }, "The bell! Tap the throw that was in the air, if any.")
        : el("p.turn", taps.stalled ? "Keep tapping each throw" : whose),
      keypad({ ...sheet, target: now.target, dice: behind ? 3 : sheet.dice }, tap),
    ];
  }
  if (table.scorer === "paper") return null;
  if (!sheet.unsure) return el("p.turn", whose);
  return [
    el("p.turn.alarm", { role: "status" }, `What did ${called(table.names[table.roller - 1])} throw?`),
    sheet.picture && el("img.throw", { src: `${url}/picture/${now.round}/${sheet.unsure}`, alt: "The throw that the camera doubted" }),
    keypad({ ...sheet, target: now.target }, (call) => write("throw", { call, settles: sheet.unsure })),
    hint("If it was a foul, just throw again."),
  ];
}

function lastThrow({ now, table, sheet }) {
  const waiting = taps.waiting(), mine = isScorer() || table.scorer === "camera";
  if (!mine || table.result) return null;
  const last = sheet.last, canUndo = waiting.length ? waiting.at(-1).do === "throw" : sheet.last_throw;
  return el(".last",
    taps.stalled ? el("span.alarm", { role: "status" }, `${count(waiting.length, "tap")} saved on this phone`)
      : last ? [dice(last.dice, now.target), el("span", `${called(table.names[last.seat - 1])}${sheet.by_die ? "" : `: ${worth(last)}`}`)] : el("span.soft", "No throws yet"),
    !isScorer() && !table.winner && !sheet.by_die && !sheet.unsure && button("", "Pass", () => write("throw", { call: "blank" })),
    button("", "Undo", undo, { disabled: !canUndo }));
}

function ways(view) {
  const { now, table } = view, playing = now.phase !== "seating";
  const result = (spec) => playing && button(spec, table.result ? "Change the result" : "Enter the final result", () => typeResult(view));
  const early = number === 1 && now.phase === "playing" && !table.ended && button("", "Ring the bell", () => send("ring", { round: now.round, does: "end" }));
  if (isScorer()) return el(".buttons.quiet", result(""), early);
  if (table.scorer !== "paper") {
    const words = { camera: "The camera is scoring.", phone: "Another phone is scoring.", away: "This table's camera is not connected." }[table.scorer];
    const dead = table.scorer === "away";
    return [hint(words), el(".buttons", { class: !dead && "quiet" }, button(dead ? ".main" : "", "Score on this phone", () => takeOver(view)), early)];
  }
  return card(!table.result && "Who keeps the score?",
    !table.result && [button(now.phase === "finishing" ? "" : ".main", "Tap each throw on this phone", () => takeOver(view)),
      hint(playing ? "Or score on paper:" : "Or score on paper, and enter the result here after the bell.")],
    result(now.phase === "finishing" && !table.result ? ".main" : ""), early);
}

function moves({ moves }) {
  const way = ({ table, seat }) => (table === number ? `stays, seat ${seat}` : el("b", `table ${table}, seat ${seat}`));
  return moves.length > 0 && card("Where you go", el("", moves.map((move) => el(".row", el("span", move.name), way(move)))));
}

function seating(view) {
  const { now, table } = view, canChoose = table.scorer !== "paper";
  return [
    moves(view),
    el("h2", now.on_break ? "After the break, at this table" : "Now at this table"),
    teams({ ...table, points: null }, canChoose && ((seat) => write("set_roller", { seat }))),
    canChoose && hint("The name with the arrow rolls first. Tap another to change that."),
    table.practice && el(".last", table.practice.length ? ["Practice throw:", dice(table.practice)] : "The camera could not read that practice throw."),
    bell(view), ways(view),
  ];
}

function playing(view) {
  const { table, sheet } = view, choose = table.scorer !== "paper" && !table.winner && !sheet.by_die;
  if (table.question) return [el(".score", teams(table)), el(".keys", question(table), bell(view)), ways(view)];
  return [
    el(".score", teams(table, choose && ((seat) => write("set_roller", { seat }))), lastThrow(view)),
    el(".keys", table.winner ? el("p.turn", `${pair(table.names, TEAMS.indexOf(table.winner))} win!`) : scoring(view), bell(view)),
    ways(view),
  ];
}

function body(view) {
  const { now, table, sheet } = view;
  if (sheet?.summons) {
    return [el("p.turn", `Roll-off: ${sheet.summons.name} throws one die`), pipsPad((pips) => send("roll_off", { summons_id: sheet.summons.id, pips }))];
  }
  if (now.phase === "prizes") return card("That's the night!", hint("The prizes are on the big screen."), el("a.button", { href: "/me" }, "See your card"));
  if (!table) return [moves(view), card("Nobody sits here now", hint("This table opens when there are players for it."))];
  return now.phase === "seating" ? seating(view) : playing(view);
}

draw(() => view && [
  el("main", { class: view.now.phase },
    el("header.top", el("h1", `Table ${number}`, view.now.phase !== "prizes" && el("small.soft", roundOf(view.now))),
      view.now.phase !== "prizes" && el("p.target", view.now.phase === "seating" ? "Next" : "Roll", die(view.now.target, true))),
    view.now.held && el("p.warning", "The hub cannot save. Tell the host."),
    view.table?.trouble && el("p.warning", `Camera: ${view.table.trouble}.`),
    body(view)),
  overlays(),
]);
follow(url, (next) => {
  view = next;
  dress(view.look);
  hear(view.now, isScorer());
  if (view.sheet?.bell) bellTimer ??= setTimeout(markBell, BELL_GRACE_MS);
  else bellTimer = clearTimeout(bellTimer);
});
addEventListener("pointerup", wakeSpeaker);
stayAwake();
