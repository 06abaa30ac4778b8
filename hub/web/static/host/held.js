// The console's side of scoring phones that have lost touch: those that have gone, and the taps that they bring back.
/** @import { ConsoleView, TableView } from "../views.js" */
import { heldTaps } from "../held-taps.js";
import { count, el, pair, TEAMS } from "../kit.js";
import { button, card, hint, say } from "../phone.js";
import { link, send } from "./hub.js";
import { back } from "./more.js";

const MOST_WARNINGS = 4;

/** @param {TableView} table */
const hasGone = ({ phone, winner }) => !winner && (phone === "away" || phone === "asleep");

/** @param {TableView} table */
const wherePhoneIs = ({ number, phone }) =>
  `Table ${number}'s phone is ${phone === "asleep" ? "asleep" : "out of reach"}.`;

/** @param {ConsoleView} view */
export function phoneWarnings({ now, held, tables, names_owed }) {
  const toPlace = held.map(({ table, taps }) =>
    link(
      ".warning",
      `held/${table}`,
      `Table ${table}: place ${count(taps.length, "tap")} from a phone that was out of reach.`,
    ),
  );
  const gone = now.phase === "playing" && !now.on_paper ? tables.filter(hasGone) : [];
  const toWake = gone.map((table) => link(".warning", "tables", `${wherePhoneIs(table)} Another can take over.`));
  const toName = tables
    .filter((table) => table.asks_roller)
    .map(({ number }) =>
      link(".warning", `sheet/${now.round}/${number}`, `Table ${number} is leaving its counters. Say who rolls next.`),
    );
  const toCredit = names_owed.map(({ round, number }) =>
    link(".warning", `sheet/${round}/${number}`, `Round ${round}, table ${number}: say who threw its three alike.`),
  );
  return [...toPlace, ...toName, ...toCredit, ...toWake].slice(0, MOST_WARNINGS);
}

/**
 * After the bell, the host can take the score that such a phone last sent.
 * @param {number} round
 * @param {TableView[]} tables
 */
export function gonePhones(round, tables) {
  return tables
    .filter(hasGone)
    .slice(0, MOST_WARNINGS)
    .map((table) => {
      const [us, them] = table.points ?? [0, 0];
      if (us === them) return hint(`${wherePhoneIs(table)} Its last score was ${us} to ${them}.`);
      const side = us > them ? 0 : 1;
      const leaders = pair(table.names, side);
      /** @param {object | null} result */
      const type = (result) => send("type_result", { round, table: table.number, result });
      async function accept() {
        if (await type({ winner: TEAMS[side] })) say(`${leaders} won.`, { undo: () => type(null) });
      }
      const lead = `${leaders} led ${Math.max(us, them)} to ${Math.min(us, them)}.`;
      return [hint(`${wherePhoneIs(table)} ${lead}`), button("", `Give table ${table.number} to ${leaders}`, accept)];
    });
}

/**
 * @param {ConsoleView} view
 * @param {number} number
 */
export function held(view, number) {
  const ofTheTable = view.held.find(({ table }) => table === number);
  const top = back("play", `Table ${number}'s taps`);
  if (!ofTheTable) return [top, card("No taps are waiting", link(".button.main", "play", "Back to the game"))];
  /** @type {(what: string, details: object) => unknown} */
  const forTheTable = (what, details) => send(what, { table: number, ...details });
  return [
    top,
    el(
      "section.card",
      heldTaps(ofTheTable, forTheTable, () => {}),
    ),
  ];
}
