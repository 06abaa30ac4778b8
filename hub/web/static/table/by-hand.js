// The page of the phone that scores: a counter for each team, or a key for every throw.
/** @import { TablePageView } from "../views.js" */
/** @import { Screen } from "./main.js" */
/** @import { Position } from "./reckon.js" */
/** @import { Scoring } from "./scorer.js" */
import { counter, isAskingWho, stopAskingWho } from "../counters.js";
import { count } from "../kit.js";
import { button } from "../phone.js";
import { keypad } from "../scoring.js";
import { felt, ownScore, scores } from "./felt.js";
import { ifStillHere } from "./follow.js";
import { lastTaps } from "./latest-play.js";
import { isAThrow } from "./outbox.js";
import { alarm, lastTurns, line, WHO_IS_NEXT, whoseTurn, winners } from "./prompts.js";
import { reckon } from "./reckon.js";
import {
  beginRound,
  giveDice,
  isOutOfReach,
  isPuttingRight,
  markBell,
  outbox,
  sayAllIsThrown,
  standing,
  tapCount,
  tapThrow,
} from "./scorer.js";
import { bellKey, ringPrompt, tapsToPlace } from "./ways.js";

const UNKNOWN_PLAYERS = ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]; // in a round of which the phone has not been told

/** @param {Scoring} scoring */
const placeInTheSet = ({ played: { sheet }, round }) => (round - sheet.round) % sheet.targets.length;

/** @param {Scoring} scoring */
export const targetOf = (scoring) => scoring.played.sheet.targets[placeInTheSet(scoring)];

/**
 * Out of reach, only the scorer can say what the room is doing.
 * @param {Scoring} scoring
 */
export function nextRoundKey({ round, begun }) {
  const next = begun ? round + 1 : round;
  return button(".news", `Round ${next} has begun`, () => ifStillHere(() => beginRound(next)));
}

/** @param {Scoring} scoring */
const allThrownKey = ({ played }) => button(".main", "That was all", () => sayAllIsThrown(played));

/**
 * @param {Scoring} scoring
 * @param {Position} now
 * @param {boolean} counting
 */
function promptOutOfReach(scoring, now, counting) {
  if (!(counting || now.roller) && now.points) return alarm("Tap the seat that rolls first.");
  const { played, round, rung } = scoring;
  const taps = standing().map(({ tap }) => tap);
  const saved = taps.filter((tap) => tap.do !== "begin_round").length;
  const hasSaidSo = taps.findLast((tap) => tap.round === round && (isAThrow(tap) || tap.do === "all_thrown"));
  const turnsAreLeft = played.sheet.last_turns !== "stop" && rung && hasSaidSo?.do !== "all_thrown";
  if (counting && turnsAreLeft) return alarm(lastTurns(played), allThrownKey(scoring));
  return alarm(`${saved ? `${count(saved, "tap")} saved on this phone. ` : ""}Keep tapping.`, nextRoundKey(scoring));
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @param {Position} now
 * @param {boolean} counting
 */
function prompt(view, scoring, now, counting) {
  const { played, round, rung } = scoring;
  const { table, sheet } = played;
  const bellIsDue = sheet.bell_is_due && !rung;
  if (counting && isAskingWho()) return alarm("Tap who threw it.");
  if (isOutOfReach()) return promptOutOfReach(scoring, now, counting);
  if (view.held && !view.held.another_scored) {
    return alarm(`Round ${round}'s score waits for the taps to be placed.`, tapsToPlace(view));
  }
  if (sheet.awaits_all_thrown || (counting && bellIsDue)) return alarm(lastTurns(played), allThrownKey(scoring));
  if (bellIsDue && isPuttingRight()) {
    const done = button(".main", "That was all", () => markBell());
    return alarm("Tap the right throws from before the bell.", done);
  }
  if (bellIsDue) {
    const none = button(".news", "No throw was in the air", () => markBell());
    return alarm("The bell! Tap the throw that was in the air, if any.", none);
  }
  if (table.asks_roller) return alarm(WHO_IS_NEXT, tapsToPlace(view));
  return line(counting ? "Tap a team's points as they come." : whoseTurn(played, now), tapsToPlace(view));
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @returns {Screen}
 */
function closed(view, scoring) {
  const { played } = scoring;
  const { table } = played;
  const chairs = { ...table, note: (/** @type {number} */ seat) => ownScore(table.points, seat) };
  const answer = isOutOfReach() ? nextRoundKey(scoring) : tapsToPlace(view);
  return {
    felt: felt(targetOf(scoring), chairs, scores(table)),
    desk: [ringPrompt(view, played) ?? line(winners(played), answer), !table.result && lastTaps(played)],
  };
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @returns {Screen}
 */
export function scorersPage(view, scoring) {
  const { played, round, rung } = scoring;
  const { table, sheet } = played;
  const isOnThatSheet = round === sheet.round;
  const isBehind = outbox.waiting().length > 0 || Boolean(view.held && !view.held.another_scored);
  if (isOnThatSheet && sheet.closed && !(isBehind && isOutOfReach())) return closed(view, scoring);

  const byDie = isOnThatSheet && sheet.by_die;
  const counting = !byDie && (view.way === "counters" || (isOnThatSheet && sheet.counting));
  if (!counting) stopAskingWho();
  const now = reckon(view, scoring);
  const names = isOnThatSheet ? table.names : UNKNOWN_PLAYERS;
  const target = targetOf(scoring);
  const wipeout = sheet.reckoning?.wipeouts[placeInTheSet(scoring)] ?? false;
  const chairs = {
    names,
    roller: counting ? null : now.roller,
    note: (/** @type {number} */ seat) => ownScore(now.points, seat),
    choose: (counting ? table.asks_roller : !byDie) && giveDice,
    beckons: table.asks_roller,
  };
  /** @param {number} side */
  const counterOf = (side) => counter(round, { names, wipeout }, side, tapCount);
  const keys = { target, dice: view.held ? 3 : (now.dice ?? 3), by_die: byDie, wipeout };
  const bell = isOutOfReach()
    ? button(".news", "The bell has gone", () => markBell(), { disabled: rung })
    : bellKey(view, played);
  return {
    felt: felt(target, chairs, scores({ names, points: now.points, winner: null }, counting ? counterOf : null)),
    desk: [prompt(view, scoring, now, counting), !counting && keypad(keys, tapThrow), lastTaps(played, bell)],
    busy: !counting,
  };
}
