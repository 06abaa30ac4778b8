// The running score, with the taps that have yet to reach the hub. The hub has said what each call is worth.
/** @import { Reckoning, Scoring as Sheet, TablePageView } from "../views.js" */
/** @import { Tap } from "./outbox.js" */
/** @import { Scoring } from "./scorer.js" */
import { outbox } from "./scorer.js";

const ALL_DICE = 3;

/** @typedef {{ points: number[] | null, roller: number | null, dice: number | null }} Position Null is unknown. */

/**
 * @param {Reckoning} reckoning
 * @param {Position} now
 * @param {Tap} tap
 * @returns {Position}
 */
function afterAThrow({ calls, seat_after }, now, tap) {
  const worth = calls[`${tap.call}`];
  if (!worth) return now; // one die of a tie-break
  const seat = tap.seat ?? now.roller;
  if (!(seat && now.points)) return { points: null, roller: null, dice: ALL_DICE };
  const points = [...now.points];
  const side = (seat - 1) % 2;
  points[side] = worth.wipes_out ? 0 : points[side] + worth.points;
  if (tap.do === "count") return { points, roller: null, dice: ALL_DICE };
  const again = worth.again[(now.dice ?? ALL_DICE) - 1];
  return { points, roller: again ? seat : seat_after[seat - 1], dice: again || ALL_DICE };
}

/**
 * @param {Sheet} sheet
 * @param {Position} now
 * @param {Tap} tap
 * @returns {Position}
 */
function after({ reckoning, to_undo }, now, tap) {
  if (!reckoning || reckoning.taken.includes(tap.id)) return now;
  if (tap.call) return afterAThrow(reckoning, now, tap);
  if (tap.seat) return { ...now, roller: tap.seat, dice: ALL_DICE };
  return (tap.entry === to_undo && reckoning.undone) || now;
}

/**
 * Taps that will be held count for nothing yet.
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @returns {Position}
 */
export function reckon({ held }, { played: { table, sheet }, round }) {
  /** @type {Position} */
  const known =
    round === sheet.round
      ? { points: table.points, roller: sheet.roller, dice: sheet.dice }
      : { points: [0, 0], roller: sheet.reckoning?.starts_later_rounds ?? null, dice: ALL_DICE };
  if (held && !held.another_scored) return known;
  const taps = outbox.waiting().map(({ tap }) => tap);
  return taps.filter((tap) => tap.round === round).reduce((now, tap) => after(sheet, now, tap), known);
}
