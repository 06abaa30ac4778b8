// The page between rounds: how the last one ended, where its players go, and who sits here next.
/** @import { Move, Played, TablePageView } from "../views.js" */
/** @import { Screen } from "./main.js" */
/** @import { Scoring } from "./scorer.js" */
import { dice, die, el } from "../kit.js";
import { button, card, hint } from "../phone.js";
import { teams } from "../scoring.js";
import { turnOf } from "../seats.js";
import { nextRoundKey } from "./by-hand.js";
import { felt } from "./felt.js";
import { number, send } from "./here.js";
import { lastTaps, latestPlay } from "./latest-play.js";
import { helpTheCamera } from "./onlooker.js";
import { winners } from "./prompts.js";
import { giveDice, isOutOfReach } from "./scorer.js";
import { hasACamera, mayKeepTheScore, resultKey, ring, tapsToPlace, whoScores } from "./ways.js";

/**
 * Undo stands beside whatever was done last, which may be the choice of who starts the next round.
 * @param {TablePageView} view
 */
function doneLast({ now, table, sheet, just_played }) {
  if (now.phase === "seating" && table && sheet?.lease && sheet.to_undo) return lastTaps({ table, sheet });
  if (!just_played) return null;
  const { result } = just_played.table;
  if (hasACamera(just_played.table)) return !(result || table?.practice) && latestPlay(just_played);
  if (just_played.sheet.lease && !result) return lastTaps(just_played);
  return mayKeepTheScore(just_played) && resultKey("", just_played);
}

/** @param {Played} played */
function justPlayed(played) {
  return card(`Round ${played.sheet.round}: ${winners(played) ?? "no result yet"}`, teams(played.table));
}

/** @param {Move} move */
function way({ name, table, seat, first }) {
  const where = table === number ? `stays, seat ${seat}` : el("b", `table ${table}, seat ${seat}`);
  return el(".row", el("span", name, first && el("small.gold", "rolls first there")), where);
}

/** @param {TablePageView} view */
const whereYouGo = ({ moves }) => moves.length > 0 && card("Where you go", el(".moves", moves.map(way)));

/**
 * @param {TablePageView} view
 * @param {unknown[]} more
 */
function lookingBack(view, ...more) {
  const cards = [whereYouGo(view), view.just_played && justPlayed(view.just_played)];
  return el(".cards", { tabIndex: 0 }, more, cards);
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
function welcome({ now }, { table }) {
  const layIt = hint("Lay this in the middle, with each name towards its player.");
  return el(".welcome", el("h2", `Round ${now.round}`), die(now.target, true), table.scorer !== "paper" && layIt);
}

/**
 * @param {Played} played
 * @returns {((seat: number) => unknown) | false}
 */
function wayToChooseWhoStarts(played) {
  if (played.sheet.lease) return giveDice;
  return hasACamera(played.table) && ((seat) => helpTheCamera(played)("give_dice", { seat }));
}

/** @param {Played} played */
function practiceThrow({ table: { practice, scorer } }) {
  if (scorer !== "camera") return null;
  if (!practice) return el("p.practice.soft", "Throw the dice to try the camera.");
  if (practice.length === 0) return el("p.practice.alarm", "The camera could not read that practice throw.");
  return el("p.practice", "Practice throw:", dice(practice));
}

/**
 * The bell's button: the head table's starts the round, and any other's says that it is ready.
 * @param {TablePageView} view
 * @param {Played} played
 */
function bell(view, { table }) {
  const { round } = view.now;
  if (number === 1) return button(".main", `Start round ${round}`, () => ring(view, "start"));
  if (table.scorer === "paper") return null;
  if (table.ready) return el("p.turn.good.ready", "Ready ✓ Wait for the bell.");
  return button(".main", "We are ready", () => send("ready", { round }));
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 * @param {Scoring | null} next
 * @returns {Screen}
 */
export function seating(view, played, next) {
  const { table } = played;
  const choose = wayToChooseWhoStarts(played);
  const chairs = { ...table, choose, note: (/** @type {number} */ seat) => `seat ${seat}` };
  const first = el("b", turnOf(table.names, table.roller ?? 1));
  const when = view.now.on_break && "After the break, ";
  return {
    felt: felt(view.now.target, chairs, view.just_played ? lookingBack(view) : welcome(view, played)),
    desk: [
      tapsToPlace(view),
      doneLast(view),
      el("p.starts.soft", when, first, " rolls first.", choose && " Tap another name to change that."),
      practiceThrow(played),
      whoScores(view, played),
      next && isOutOfReach() ? nextRoundKey(next) : bell(view, played),
    ],
  };
}

/**
 * When no round is to come at this table.
 * @param {TablePageView} view
 * @returns {Screen}
 */
export function nobodySits(view) {
  const cardLink = el("a.button", { href: "/me" }, "See your card");
  const news =
    view.now.phase === "prizes"
      ? card("That's the night!", hint("The prizes are on the big screen."), cardLink)
      : card("Nobody sits here now", hint("This table opens when there are players for it."));
  return { felt: lookingBack(view, news), desk: [tapsToPlace(view), doneLast(view)] };
}
