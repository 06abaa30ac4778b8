// The tab that stays open all evening: the bell, the tables, and what needs the host.
import { called, count, el, isLast, listed, longDate, range, tableStatus } from "../kit.js";
import { calledOut } from "../moves.js";
import { button, card, hint, numberField, say, sure, then, toggle } from "../phone.js";
import { teams } from "../scoring.js";
import { turnOf } from "../seats.js";
import { isStale } from "./day.js";
import { clothespinButton } from "./holders.js";
import { gonePhones, phoneWarnings } from "./held.js";
import { hub, link, send, sending } from "./hub.js";
import { addPlayers } from "./add-players.js";
import { signsAmiss } from "./printouts.js";
import { prizes } from "./prizes.js";
import { presets } from "./setup.js";
import { takeBack } from "./take-back.js";
import { onlyABell, paperCardsButton, totalsStand } from "./totals.js";
import { leaders } from "./leaders.js";
import { columns, isWide } from "./wide.js";

const MOST_CARDS = 12, MOST_CARDS_WHEN_WIDE = 40;
let picked = null, lookedAt = 1;

function warnings(view) {
  const { troubles, unsettled, devices, now } = view;
  const unwell = now.phase === "prizes" ? [] : devices.filter((device) => !device.spare && (!device.connected || device.troubles.length));
  return [
    troubles.filter(({ kind, damage }) => kind !== "no_lamps" && !damage).map(({ words }) => el("p.warning", { role: "alert" }, words)),
    unwell.slice(0, 4).map(({ number, troubles, is_a_phone }) => link(".warning", "tables", `Table ${number}: ${troubles[0] ?? (is_a_phone ? "Its camera phone is starting." : "Its Pi is not connected. A phone can take over.")}`)),
    view.tables.filter((table) => table.question?.for_the_host && !now.on_paper).slice(0, 4).map((table) => link(".warning", `sheet/${now.round}/${table.number}`, `Table ${table.number}: ${table.question.words}`)),
    phoneWarnings(view),
    calledOut(view.called_out),
    now.phase !== "prizes" && totalsStand(view),
    unsettled.slice(0, 4).map(({ round, number, winner }) => link(".warning", `sheet/${round}/${number}`,
      `Round ${round}, table ${number} ${winner ? "sent throws late, and they change who won. Check them, and type the result." : "has no winner. Name one."}`)),
  ];
}

function bell(view, tables) {
  const { round, phase, on_break } = view.now, waiting = tables.filter((table) => !table.winner).map((table) => table.number);
  if (phase === "seating") return button(".main", on_break ? `End the break and start round ${round}` : `Start round ${round}`, sending("ring", { round, does: "start" }));
  if (phase === "playing") return button(".main", "Ring the bell", sending("ring", { round, does: "end" }), { class: tables.some((table) => table.ended) && "urgent" });
  const goOn = () => sure("Go on without them?", "Everyone moves now. Where a table has no result, its leaders, or seats 1 and 3, move as winners. You can type the result later.", "Go on", sending("go_on", { round }));
  return card(`Waiting for ${waiting.length > 6 ? count(waiting.length, "table") : `table${waiting.length > 1 ? "s" : ""} ${listed(waiting)}`}`,
    gonePhones(round, tables),
    waiting.length > 1 ? link(".button.main", "paper", "Type their results") : hint("Tap the table to type its result."), button("", "Go on without them", goOn),
    tables.every((table) => table.scorer === "paper") && paperCardsButton(view));
}

function seats({ now }, table) {
  const pick = (seat) => then(() => {
    const place = { at: [table.number, seat], sitter: table.seats[seat - 1] }, first = picked;
    picked = first ? null : place;
    if (first && `${first.at}` !== `${place.at}`) send("swap", { round: now.round, places: [first.at, place.at], sitters: [first.sitter, place.sitter] });
  });
  const chair = (seat) => toggle(".seat", [el("small.soft", seat), called(table.names[seat - 1])], `${picked?.at}` === `${table.number},${seat}`, pick(seat));
  return el("section.card.table", { key: table.number }, title(table, now), el(".teams", el(".team.us", el(".pair", chair(1), chair(3))), el(".team.them", el(".pair", chair(2), chair(4)))),
    table.roller && el("small.soft", `${turnOf(table.names, table.roller)} rolls first.`));
}

const title = (table, now) => el("h2", `Table ${table.number}`, table.number === 1 && el("small.soft", "head"), el("em", tableStatus(table, now.phase)));
const scores = ({ now }, table) => link(".card.table", `sheet/${now.round}/${table.number}`, title(table, now), teams(table));

function room(view, tables) {
  const { now } = view, mostCards = isWide() && now.phase !== "finishing" ? MOST_CARDS_WHEN_WIDE : MOST_CARDS;
  if (now.on_paper && now.played) return null;
  if (now.phase === "seating" && tables.length > mostCards) {
    const chosen = tables[lookedAt - 1];
    return [card("Swap two seats", hint(picked ? "Now find whoever she swaps with." : "Find a table and tap a name, then the other."),
      numberField("Table", lookedAt, then((number) => (lookedAt = number)), { min: 1, max: tables.length, required: true })), chosen && seats(view, chosen)];
  }
  if (now.phase === "seating") {
    return [hint(picked ? "Now tap whoever she swaps with." : "Partners share a box. Tap two names to swap their seats."), tables.map((table) => seats(view, table))];
  }
  picked = null;
  if (tables.length <= mostCards) return [now.phase === "playing" && hint("Tap a table to see or correct its throws."),
    now.phase === "playing" && tables.length > MOST_CARDS && link(".button", "paper", "Type results"), tables.map((table) => scores(view, table))];
  const chips = (list) => el(".chips", list.map((table) => link(".button", `sheet/${now.round}/${table.number}`, table.number)));
  const [open, done] = [false, true].map((over) => tables.filter((table) => Boolean(table.winner) === over));
  return [open.length > 0 && card("No result yet", chips(open), now.phase === "playing" && link(".button", "paper", "Type results")), done.length > 0 && card("Done", chips(done))];
}

function more(view) {
  const { night, round, played, phase, last_round, break_called, on_break } = view.now;
  if (!played) return el(".buttons.quiet", button("", "Shuffle the seats", view.table_counts[0] > MOST_CARDS ? () => sure("Shuffle the seats?", "Everyone who has been told her table gets another.", "Shuffle", sending("shuffle")) : sending("shuffle")), paperCardsButton(view));
  const addRound = async (_, last = Math.max(last_round, round)) =>
    (await send("last_round", { round: last + 1 })) && say(`The night now has ${last + 1} rounds.`, { undo: sending("last_round", { round: last }) });
  const unfinished = ({ now } = hub.view) => (now.on_paper ? "The cards' totals come next." : now.phase === "seating" ? "The prizes come next." : `Round ${now.round} is not finished, so its wins will not count. Its Buncos will.`);
  return el(".actions",
    takeBack(view),
    button("", on_break ? "End the break" : break_called ? "Call off the break" : phase === "seating" ? "Take a break" : "Break after this round", sending("call_break", { on: !break_called })),
    !isLast(view.now) && button("", "Call the last round", sending("last_round", { round })),
    view.cut_short && button("", "Play the full time after all", sending("last_round", { round: null })),
    last_round !== null && button("", "Add a round", addRound),
    clothespinButton(view),
    round > 1 && link(".button", `sheet/${round - 1}/1`, "Earlier rounds"),
    phase !== "finishing" && paperCardsButton(view),
    button("", "End the night", () => sure("End the night now?", unfinished, "Go to the prizes", sending("end_night", { id: night }))));
}

function tableNews([before, after]) {
  const numbers = range(Math.abs(after - before), Math.min(before, after) + 1), one = numbers.length === 1;
  return numbers.length > 0 && el("p.note", `Table${one ? "" : "s"} ${listed(numbers)} ${after > before ? "open" : "close"}${one ? "s" : ""} for this round.`);
}

function leftOver({ now, setup }) {
  const afresh = async () => (await send("end_night", { id: now.night })) && send("new_night", { id: now.night });
  return card(`This is the night of ${longDate(setup.day)}`, hint("Its results are kept when you start a new one."), button(".main", "Start a new night", afresh));
}

export function play(view) {
  const { now, players } = view, tables = view.tables;
  if (isStale(view)) return [leftOver(view), now.phase === "prizes" ? prizes(view) : el("details.old", el("summary", "Or go on with that night"), bell(view, tables), room(view, tables), more(view))];
  if (now.phase === "prizes") return [warnings(view), prizes(view)];
  const here = players.filter((player) => player.present), waiting = here.filter((player) => !player.table);
  if (!tables.length || (!now.played && here.length < 2)) {
    return [
      warnings(view),
      columns(card("Who is playing?", here.length > 0 && hint(`${here[0].label} needs someone to play with.`), addPlayers(8, ".main"),
        players.length > here.length && link(".button", "players", "Tick people from the list")),
      now.played ? more(view) : card("Which game?", presets(view))),
    ];
  }
  const moreComesFirst = isWide() || tables.length > 4;
  const controls = [
    warnings(view),
    !now.played && card(`${count(here.length, "player")} at ${count(tables.length, "table")}`, presets(view)),
    !now.played && tables.some((table) => table.seats.filter((sitter) => sitter === null).length === 3) && button("", "One guest sits alone. Even the tables out", sending("even_out")),
    view.can_move_again && card("A result has changed", hint("People were moved by the earlier one. The cards are right either way."),
      button("", "Move them by the new result", sending("move_again", { round: now.round }))),
    bell(view, tables),
    now.on_paper && !isWide() && onlyABell(),
    signsAmiss(view.signs_amiss),
    !now.played && !now.on_paper && tables.some((table) => table.scorer === "paper") && link(".note", "tables", "Some tables have no camera. A spare phone can be one. Or score by phone, or type the results here."),
    now.phase === "seating" && now.round > 1 && tableNews(view.table_counts.slice(-2)),
    waiting.length > 0 && hint(`${listed(waiting.slice(0, 6).map((player) => player.label))} will be seated in the next round.`),
    moreComesFirst && more(view),
  ];
  return columns(controls, [el(".room", now.on_paper && isWide() && onlyABell(), room(view, tables)), !moreComesFirst && more(view)], isWide() && now.played > 0 && !now.on_paper && leaders(view));
}
