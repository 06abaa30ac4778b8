// How play stands, with the taps that have yet to reach the hub. The hub has said what each does, and what ends play.
/** @import { Position as Known, Reckoning } from "../views.js" */
/** @import { Tap } from "./outbox.js" */

const ALL_DICE = 3;

/** @typedef {Omit<Known, "points"> & { points: number[] | null }} Position Null is unknown. */

/** @param {Position} now */
export const hasRung = ({ stage }) => stage !== "open" && stage !== "bell";

/** @param {Position} now */
export const isLevel = ({ stage }) => stage === "circuit" || stage === "die";

/**
 * @param {Reckoning} reckoning
 * @param {Position} now
 * @param {number[] | null} [figures] the higher of which wins
 * @returns {Position}
 */
function decided({ tie_break, starts_a_tie_break }, now, figures = now.points) {
  const ended = { ...now, roller: null, dice: ALL_DICE, to_beat: null };
  if (!figures) return { ...ended, stage: "last_turns" };
  const [us, them] = figures;
  if (us === them) return { ...ended, stage: tie_break, roller: starts_a_tie_break };
  return { ...ended, stage: "over", winner: us > them ? "us" : "them" };
}

/**
 * @param {Reckoning} reckoning
 * @param {Position} now
 * @param {number} pips
 * @returns {Position}
 */
function afterOneDie(reckoning, now, pips) {
  if (now.to_beat !== null) return decided(reckoning, now, [now.to_beat, pips]);
  return { ...now, to_beat: pips, roller: reckoning.seat_after[reckoning.starts_a_tie_break - 1] };
}

/**
 * @param {Reckoning} reckoning
 * @param {Position} now
 * @param {Tap} tap
 * @returns {Position}
 */
function afterAThrow(reckoning, now, tap) {
  const { calls, seat_after, goal } = reckoning;
  const worth = calls[`${tap.call}`];
  const seat = tap.seat ?? now.roller;
  if (!(seat && now.points)) return { ...now, points: null, roller: null, dice: ALL_DICE };
  const points = [...now.points];
  const side = (seat - 1) % 2;
  points[side] = worth.wipes_out ? 0 : points[side] + worth.points;
  const endsPlay = worth.ends_play || (goal !== null && points[side] >= goal);
  if (endsPlay && !isLevel(now)) return decided(reckoning, { ...now, points });
  if (tap.do === "count") return { ...now, points, roller: null, dice: ALL_DICE };
  const again = worth.again[(now.dice ?? ALL_DICE) - 1];
  return { ...now, points, roller: again ? seat : seat_after[seat - 1], dice: again || ALL_DICE };
}

/**
 * Only the hub can tell when the last turns are over. Without it they go on until the players say that all is thrown.
 * @param {Reckoning} reckoning
 * @param {Position} now
 * @param {Tap} tap
 * @returns {Position}
 */
function after(reckoning, now, tap) {
  if (tap.do === "undo") return reckoning.undos.find(({ entry }) => entry === tap.entry)?.leaves ?? now;
  if (now.stage === "over") return now;
  if (now.stage === "die") return typeof tap.call === "number" ? afterOneDie(reckoning, now, tap.call) : now;
  switch (tap.do) {
    case "throw":
    case "count":
      return typeof tap.call === "string" ? afterAThrow(reckoning, now, tap) : now;
    case "set_roller":
      return { ...now, roller: tap.seat ?? null, dice: ALL_DICE };
    case "hear_bell":
      return now.stage === "open" ? { ...now, stage: "bell" } : now;
    case "mark_bell":
      if (hasRung(now)) return now;
      return reckoning.bell_ends_play ? decided(reckoning, now) : { ...now, stage: "last_turns" };
    case "all_thrown":
      return hasRung(now) ? decided(reckoning, now) : now;
    default:
      return now;
  }
}

/**
 * @param {Reckoning} reckoning
 * @param {Tap[]} taps of one round
 * @param {boolean} isALaterRound than the reckoning's own
 * @returns {Position}
 */
export function reckon(reckoning, taps, isALaterRound) {
  const roller = reckoning.starts_later_rounds;
  /** @type {Position} */
  const fresh = { points: [0, 0], roller, dice: ALL_DICE, stage: "open", winner: null, to_beat: null };
  const news = taps.filter(({ id }) => !reckoning.taken.includes(id));
  return news.reduce((now, tap) => after(reckoning, now, tap), isALaterRound ? fresh : reckoning.now);
}
