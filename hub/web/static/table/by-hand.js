// The page of the phone that scores: a counter for each team, or a key for every throw.
/** @import { Played, TablePageView, Unnamed } from "../views.js" */
/** @import { Screen } from "./main.js" */
/** @import { Scoring } from "./scorer.js" */
import { counter } from "../counters.js";
import { count } from "../kit.js";
import { button } from "../phone.js";
import { keypad } from "../scoring.js";
import { felt, ownScore, scores } from "./felt.js";
import { ifStillHere } from "./follow.js";
import { lastTaps } from "./latest-play.js";
import { isANote } from "./outbox.js";
import { alarm, lastTurns, line, WHO_IS_NEXT, whoseTurn, winners } from "./prompts.js";
import { hasRung, isLevel } from "./reckon.js";
import {
  beginRound,
  giveDice,
  hearTheBell,
  isOutOfReach,
  isPuttingRight,
  markBell,
  sayAllIsThrown,
  standing,
  tapCount,
  tapThrow,
} from "./scorer.js";
import { bellKey, ringPrompt, tapsToPlace } from "./ways.js";
import { askWhose, chairsThatAnswer, namesOwed, UNKNOWN_PLAYERS } from "./whose.js";

const WHO_THREW_IT = "Tap who threw it.";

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

/**
 * After the bell she can always go on to the next round, however this one was left.
 * @param {Scoring} scoring
 */
function newsOfTheRoom(scoring) {
  if (hasRung(scoring.now)) return nextRoundKey(scoring);
  return button(".news", "The bell has gone", hearTheBell, { disabled: scoring.now.stage === "bell" });
}

/**
 * The table and its sheet as the hub will have them once it has every tap.
 * @param {Scoring} scoring
 * @returns {Played}
 */
function asReckoned({ played: { table, sheet }, round, now }) {
  const names = round === sheet.round ? table.names : UNKNOWN_PLAYERS;
  return {
    table: { ...table, names, winner: now.winner, tie_break: isLevel(now) },
    sheet: { ...sheet, by_die: now.stage === "die" },
  };
}

/** @param {Scoring} scoring */
function untilAllIsThrown(scoring) {
  return alarm(
    lastTurns(asReckoned(scoring)),
    button(".main", "That was all", () => sayAllIsThrown(scoring)),
  );
}

/**
 * @param {Scoring} scoring
 * @param {boolean} counting
 */
function promptAtTheBell(scoring, counting) {
  if (counting) return untilAllIsThrown(scoring);
  if (isPuttingRight()) {
    const done = button(".main", "That was all", () => markBell());
    return alarm("Tap the right throws from before the bell.", done);
  }
  const none = button(".news", "No throw was in the air", () => markBell());
  return alarm("The bell! Tap the throw that was in the air, if any.", none);
}

/**
 * @param {Scoring} scoring
 * @param {boolean} counting
 */
function promptOutOfReach(scoring, counting) {
  const { now } = scoring;
  if (now.stage === "bell") return promptAtTheBell(scoring, counting);
  if (now.stage === "die") return alarm(whoseTurn(asReckoned(scoring), now));
  if (!(counting || now.roller) && now.points) return alarm("Tap the seat that rolls first.");
  if (now.stage !== "open" && now.points && !scoring.played.sheet.waits_for_held_taps) return untilAllIsThrown(scoring);
  const saved = standing().filter(({ tap, unasked }) => !(unasked || isANote(tap))).length;
  return alarm(
    `${saved ? `${count(saved, "tap")} saved on this phone. ` : ""}Keep tapping.`,
    !hasRung(now) && nextRoundKey(scoring),
  );
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @param {boolean} counting
 */
function prompt(view, scoring, counting) {
  const { played, round, now } = scoring;
  const { table, sheet } = played;
  if (isOutOfReach()) return promptOutOfReach(scoring, counting);
  if (sheet.waits_for_held_taps)
    return alarm(`Round ${round}'s score waits for the taps to be placed.`, tapsToPlace(view));
  if (sheet.awaits_all_thrown) return untilAllIsThrown(scoring);
  if (now.stage === "bell") return promptAtTheBell(scoring, counting);
  if (table.asks_roller) return alarm(WHO_IS_NEXT, tapsToPlace(view));
  return line(counting ? "Tap a team's points as they come." : whoseTurn(asReckoned(scoring), now), tapsToPlace(view));
}

/**
 * Out of reach, the table cannot ring for the room.
 * @param {TablePageView} view
 * @param {Scoring} scoring
 */
function closedOutOfReach({ now }, scoring) {
  const { played, round } = scoring;
  const isAboutTheBell = ["hear_bell", "mark_bell"];
  const hasMarkedIt = standing().some(({ tap }) => tap.round === round && isAboutTheBell.includes(tap.do));
  const hubHasRung = round === played.sheet.round && !(now.phase === "playing" && now.round === round);
  const won = winners(asReckoned(scoring));
  return alarm(hasMarkedIt || hubHasRung ? `${won}` : `${won} Have the host ring the bell.`, nextRoundKey(scoring));
}

/**
 * @param {Scoring} scoring
 * @param {Unnamed[]} owed
 * @param {number} side
 */
function questionFor({ played }, owed, side) {
  const asked = owed.find((each) => each.side === side);
  return asked && askWhose(asked, played);
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @returns {Screen}
 */
function closed(view, scoring) {
  const { played, round, now } = scoring;
  const result = round === played.sheet.round ? played.table.result : null;
  const table = { ...asReckoned(scoring).table, points: result ? played.table.points : now.points, roller: null };
  const owed = namesOwed(played, round);
  const chairs = {
    ...table,
    note: (/** @type {number} */ seat) => ownScore(table.points, seat),
    ...chairsThatAnswer(owed),
  };
  const questions = owed.length > 0 ? (/** @type {number} */ side) => questionFor(scoring, owed, side) : null;
  const news = isOutOfReach()
    ? closedOutOfReach(view, scoring)
    : [ringPrompt(view, played) ?? line(winners({ table })), tapsToPlace(view)];
  return {
    felt: felt(targetOf(scoring), chairs, scores(table, questions)),
    desk: [news, !result && lastTaps(played)],
    asksNamesIn: round,
  };
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 * @returns {Screen}
 */
export function scorersPage(view, scoring) {
  const { played, round, now } = scoring;
  if (now.stage === "over") return closed(view, scoring);
  const { table, sheet } = asReckoned(scoring);
  const { names } = table;
  const counting = !sheet.by_die && (view.way === "counters" || (round === sheet.round && sheet.counting));
  const owed = counting ? namesOwed(played, round) : [];
  const target = targetOf(scoring);
  const wipeout = sheet.reckoning?.wipeouts[placeInTheSet(scoring)] ?? false;
  const chairs = {
    names,
    roller: counting ? null : now.roller,
    note: (/** @type {number} */ seat) => ownScore(now.points, seat),
    choose: (counting ? table.asks_roller : !sheet.by_die) && giveDice,
    beckons: table.asks_roller,
    ...chairsThatAnswer(owed),
  };
  /** @param {number} side */
  const counterOf = (side) => questionFor(scoring, owed, side) ?? counter({ names, wipeout }, side, tapCount);
  const keys = { target, dice: sheet.waits_for_held_taps ? 3 : (now.dice ?? 3), by_die: sheet.by_die, wipeout };
  const bell = isOutOfReach() ? newsOfTheRoom(scoring) : bellKey(view, played);
  const asked = owed.length > 0 && now.stage === "open" ? alarm(WHO_THREW_IT) : prompt(view, scoring, counting);
  return {
    felt: felt(target, chairs, scores({ names, points: now.points, winner: null }, counting ? counterOf : null)),
    desk: [asked, !counting && keypad(keys, tapThrow), lastTaps(played, bell)],
    busy: !counting,
    asksNamesIn: counting ? round : null,
  };
}
