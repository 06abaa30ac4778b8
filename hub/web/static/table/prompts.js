// The line that says what the table is to do now.
/** @import { Played } from "../views.js" */
import { count, el, pair, TEAMS } from "../kit.js";
import { turnOf } from "../seats.js";

export const WHO_IS_NEXT = "As the next turn begins, tap her name at the edge.";

/** @type {Record<Played["sheet"]["last_turns"], string>} */
const AFTER_THE_BELL = {
  stop: "The bell! Count the throw that was in the air, if any.",
  finish_turn: "The bell! A roller who has scored finishes her turn.",
  everyone_rolls: "The bell! Finish this turn. Anyone who has had none takes one.",
};

/**
 * Its height is the same whatever it holds, so that no key moves under a finger.
 * @param {string | null} words
 * @param {unknown} [answer]
 */
export const line = (words, answer) => el(".prompt", el("p.turn", words), answer);

/**
 * @param {string} words
 * @param {unknown} [answer]
 */
export const alarm = (words, answer) => el(".prompt", el("p.turn.alarm", { role: "status" }, words), answer);

/** @param {{ table: { names: (string | null)[], winner: string | null } }} played */
export const winners = ({ table }) => table.winner && `${pair(table.names, TEAMS.indexOf(table.winner))} win!`;

/**
 * @param {Played} played
 * @param {{ roller: number | null, dice: number | null }} [now]
 */
export function whoseTurn({ table, sheet }, { roller, dice } = sheet) {
  if (!roller) return `Roll ${sheet.targets[0]}s`;
  if (sheet.by_die) return `Tie-break: ${pair(table.names, (roller - 1) % 2)} throw one die`;
  const turn = `${turnOf(table.names, roller)} rolls ${count(dice, "die", "dice")}`;
  return table.tie_break ? `Tie-break: ${turn}` : turn;
}

/**
 * What is left to throw, where the sheet cannot tell when that has been done.
 * @param {Played} played
 */
export function lastTurns({ table, sheet }) {
  if (!table.tie_break) return AFTER_THE_BELL[sheet.last_turns];
  return `Level! Everyone takes one more turn, from ${turnOf(table.names, 1)}.`;
}
