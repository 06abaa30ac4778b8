// A team's counter. Points are one tap. Three alike take a second, for whoever threw them: her card keeps those.
import { called, el, pair, redraw, TEAMS } from "./kit.js";
import { button } from "./phone.js";
import { turnOf } from "./seats.js";

/** @typedef {{ call: string, seat: number, who: string }} Counted */
/** @typedef {{ names: (string | null)[], wipeout: boolean }} Table */

/** @type {Record<string, string>} */
const THREE_ALIKE = { triple: "Triple", bunco: "Bunco", wipeout: "Wipeout" };

/** @type {{ about: unknown, side: number, call: string } | null} */
let asking = null;

export const isAskingWho = () => asking !== null;

export function stopAskingWho() {
  asking = null;
}

/** @param {typeof asking} question */
function ask(question) {
  asking = question;
  redraw();
}

/**
 * Both of a team's seats, or just one where a ghost leaves no doubt about who threw.
 * @param {Table} table
 * @param {number} side
 */
function throwers({ names }, side) {
  const players = [side + 1, side + 3].filter((seat) => names[seat - 1] !== null);
  return players.length > 0 ? players : [side + 1];
}

/**
 * @param {Table} table
 * @param {number} side
 * @param {string} call
 * @param {(counted: Counted) => unknown} tap
 */
function whoThrewIt(table, side, call, tap) {
  /** @param {number} seat */
  function hers(seat) {
    asking = null;
    tap({ call, seat, who: turnOf(table.names, seat) });
  }
  return el(
    ".keypad.counter.asking",
    el("p.whose", { role: "status" }, `Whose ${THREE_ALIKE[call]}?`),
    button(".cancel", "Cancel", () => ask(null)),
    el(
      ".alike",
      throwers(table, side).map((seat) => button(".hers", el("span", called(table.names[seat - 1])), () => hers(seat))),
    ),
  );
}

/**
 * @param {unknown} about such as the round. A question that was left open about anything else is dropped.
 * @param {Table} table
 * @param {number} side
 * @param {(counted: Counted) => unknown} tap
 */
export function counter(about, table, side, tap) {
  if (asking?.about !== about) asking = null;
  if (asking?.side === side) return whoThrewIt(table, side, asking.call, tap);
  const team = pair(table.names, side);
  const [first, second] = throwers(table, side);

  /** @param {string} call */
  function press(call) {
    if (!(call in THREE_ALIKE)) tap({ call, seat: side + 1, who: team });
    else if (second) ask({ about, side, call });
    else tap({ call, seat: first, who: turnOf(table.names, first) });
  }
  /** @type {(call: string, words: string) => unknown} */
  const key = (call, words) => button(`.${call}`, words, () => press(call), { "aria-label": `${words} for ${team}` });

  const alike = Object.keys(THREE_ALIKE).filter((call) => call !== "wipeout" || table.wipeout);
  return el(
    ".keypad.counter",
    key("one", "+1"),
    key("two", "+2"),
    el(
      ".alike",
      alike.map((call) => key(call, THREE_ALIKE[call])),
    ),
  );
}

/**
 * For a dialog.
 * @param {unknown} about
 * @param {Table} table
 * @param {(counted: Counted) => unknown} tap
 */
export function bothCounters(about, table, tap) {
  return TEAMS.map((team, side) =>
    el(`section.named-counter.${team}`, el("h3", pair(table.names, side)), counter(about, table, side, tap)),
  );
}
