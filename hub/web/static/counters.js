// A team's counter. Points are one tap. Three alike also need whoever threw them, because her card keeps those.
/** @import { Unnamed } from "./views.js" */
import { called, el, pair, redraw, TEAMS } from "./kit.js";
import { button } from "./phone.js";
import { turnOf } from "./seats.js";

/** @typedef {{ call: string, seat: number, who: string, unnamed: boolean }} Counted */
/** @typedef {{ names: (string | null)[], wipeout: boolean }} Table */
/** @typedef {Pick<Unnamed, "call" | "side" | "names">} Question */

/** @type {Record<string, string>} */
const THREE_ALIKE = { triple: "Triple", bunco: "Bunco", wipeout: "Wipeout" };

/** @type {{ about: unknown, side: number, call: string } | null} */
let askedInADialog = null;

/**
 * Both of a team's seats, or just one where a ghost leaves no doubt about who threw.
 * @param {{ names: (string | null)[], side: number }} team
 */
export function throwers({ names, side }) {
  const players = [side + 1, side + 3].filter((seat) => names[seat - 1] !== null);
  return players.length > 0 ? players : [side + 1];
}

/**
 * Its last word has a line of its own, so that a narrow key still tells two Stephanies apart.
 * @param {string} name
 */
function inTwoLines(name) {
  const last = name.lastIndexOf(" ");
  return last < 0
    ? el("span", name)
    : [el("span.line", name.slice(0, last)), " ", el("span.line", name.slice(last + 1))];
}

/**
 * @param {Question} question
 * @param {(seat: number) => unknown} hers
 * @param {(() => unknown) | null} [cancel]
 */
export function whoThrewIt(question, hers, cancel = null) {
  /** @param {number} seat */
  const key = (seat) => button(".hers", inTwoLines(called(question.names[seat - 1])), () => hers(seat));
  return el(
    `.keypad.counter.asking.${TEAMS[question.side]}`,
    el("p.whose", { role: "status" }, `Whose ${THREE_ALIKE[question.call]}?`),
    cancel && button(".cancel", "Cancel", cancel),
    el(".alike", throwers(question).map(key)),
  );
}

/**
 * @param {Table} table
 * @param {number} side
 * @param {(counted: Counted) => unknown} tap
 */
export function counter({ names, wipeout }, side, tap) {
  const team = pair(names, side);
  const [first, second] = throwers({ names, side });

  /** @param {string} call */
  function press(call) {
    const needsAName = call in THREE_ALIKE;
    if (needsAName && !second) tap({ call, seat: first, who: turnOf(names, first), unnamed: false });
    else tap({ call, seat: side + 1, who: team, unnamed: needsAName });
  }
  /** @type {(call: string, words: string) => unknown} */
  const key = (call, words) => button(`.${call}`, words, () => press(call), { "aria-label": `${words} for ${team}` });

  const alike = Object.keys(THREE_ALIKE).filter((call) => call !== "wipeout" || wipeout);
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

/** @param {typeof askedInADialog} question */
function ask(question) {
  askedInADialog = question;
  redraw();
}

/**
 * For a dialog, which saves nothing until it has the name.
 * @param {unknown} about A question that was left open about anything else is dropped.
 * @param {Table} table
 * @param {(counted: { call: string, seat: number }) => unknown} save
 */
export function bothCounters(about, table, save) {
  /** @param {number} side */
  function keys(side) {
    const asked = askedInADialog;
    if (!asked || asked.about !== about || asked.side !== side) {
      return counter(table, side, (counted) =>
        counted.unnamed ? ask({ about, side, call: counted.call }) : save(counted),
      );
    }
    return whoThrewIt(
      { ...asked, names: table.names },
      (seat) => save({ call: asked.call, seat }),
      () => ask(null),
    );
  }
  return TEAMS.map((team, side) => el(`section.named-counter.${team}`, el("h3", pair(table.names, side)), keys(side)));
}
