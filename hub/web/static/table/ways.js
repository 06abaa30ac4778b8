// The ways to keep a table's score, to hand it over, and to put right what no tap can.
/** @import { Played, TablePageView } from "../views.js" */
import { heldTaps, tapInWords } from "../held-taps.js";
import { count, el } from "../kit.js";
import { button, card, close, hint, open, sure } from "../phone.js";
import { askForResult } from "../result-form.js";
import { isWithoutItsOwner } from "./follow.js";
import { latest, number, phone, send, usualWay } from "./here.js";
import { outbox } from "./scorer.js";

/** @typedef {TablePageView["way"]} Way */

/** @param {Played["table"]} table */
export const hasACamera = ({ scorer }) => scorer === "camera" || scorer === "away";

/** @param {Played} played */
export const mayKeepTheScore = ({ table, sheet }) => table.scorer !== "phone" || Boolean(sheet.lease);

/** @param {Way} way */
export function scoreBy(way) {
  localStorage.way = way;
  return send("take_over", { phone, way });
}

/**
 * From another phone, it goes on in that one's way.
 * @param {TablePageView} view
 * @param {Played} played
 */
export function takeOver(view, { table }) {
  const [from, way] = table.scorer === "phone" ? ["The other phone", view.way] : ["The camera", usualWay()];
  const words = `${from} will stop scoring this table. Check that the score here is right, and go on from it.`;
  return sure("Score on this phone?", words, "Score on this phone", () => send("take_over", { phone, way }));
}

/**
 * The form keeps the lease that it was opened under, so it cannot be saved once another phone has taken over.
 * @param {Played} played
 */
export function typeResult(played) {
  const { round, lease } = played.sheet;
  let table = played.table;
  function asItStands() {
    const { view } = latest;
    table = [view, view?.just_played].find((each) => each?.sheet?.round === round)?.table ?? table;
    return table;
  }
  askForResult(`Round ${round}'s result`, asItStands, (result) => send("type_result", { round, lease, result }));
}

/**
 * @param {string} spec
 * @param {Played} played
 */
export function resultKey(spec, played) {
  return button(spec, played.table.result ? "Change the result" : "Enter the final result", () => typeResult(played));
}

/**
 * @param {TablePageView} view
 * @param {"start" | "end"} does
 */
export const ring = ({ now }, does) => send("ring", { round: now.round, does });

/**
 * The head table may ring at any time.
 * @param {TablePageView} view
 * @param {Played} played
 */
export function bellKey(view, { table }) {
  const mayRing = number === 1 && view.now.phase === "playing" && !table.ended;
  return mayRing && button(".bell", "Bell", () => ring(view, "end"), { "aria-label": "Ring the bell" });
}

/**
 * The room is waiting for this table's bell.
 * @param {TablePageView} view
 * @param {Played} played
 */
export function ringPrompt(view, { table }) {
  if (!(view.now.phase === "playing" && table.ended)) return null;
  return el(
    ".prompt",
    button(".main.urgent.ring", "Ring the bell!", () => ring(view, "end")),
  );
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
function whoIsToScore({ now }, played) {
  const isDue = now.phase === "finishing";
  const result = now.phase !== "seating" && resultKey(isDue && !played.table.result ? ".main" : "", played);
  if (played.table.result) return result;
  return card(
    "Who keeps the score?",
    button(isDue ? "" : ".main", "Count points on this phone", () => scoreBy("counters")),
    button("", "Tap each throw instead", () => scoreBy("throws")),
    hint(result ? "Or score on paper:" : "Or score on paper, and enter the result here after the bell."),
    result,
  );
}

/**
 * Nothing, for as long as this phone scores or a camera does.
 * @param {TablePageView} view
 * @param {Played} played
 */
export function whoScores(view, played) {
  const { table, sheet } = played;
  if (isWithoutItsOwner()) return null;
  if (table.scorer === "paper") return whoIsToScore(view, played);
  if (sheet.lease || table.scorer === "camera") return null;
  const isGone = table.scorer === "away" || table.phone === "away";
  const scoreHere = button(isGone ? ".main" : "", "Score on this phone", () => takeOver(view, played));
  return el(".other-scorer", table.scorer === "phone" && hint("Another phone is scoring."), scoreHere);
}

/** @param {TablePageView} view */
export function tapsToPlace({ held, sheet, just_played }) {
  if (!held) return null;
  const taps = count(held.taps.length, "tap");
  const lease = sheet ? sheet.lease : just_played?.sheet.lease;
  if (!lease) return el("p.warning", `${taps} from out of reach must be placed, by the table's scorer or the host.`);
  /** @type {(what: string, details: object) => unknown} */
  const asTheScorer = (what, details) => send(what, { lease: latest.view?.sheet?.lease ?? lease, ...details });
  const content = () => (latest.view?.held ? heldTaps(latest.view.held, asTheScorer, close) : hint("They are placed."));
  return button(".main.urgent", `Place ${taps}`, () => open("Taps to place", content));
}

/** Those that the hub kept failing on. */
export function failedTaps() {
  return outbox.failed().map(({ tap, who }) =>
    el(
      "section.card.failed",
      { key: tap.id },
      el("p.alarm", { role: "alert" }, `The hub could not take this tap: ${tapInWords(tap.do, { ...tap, who })}`),
      hint("The taps after it have counted. Check the score, and who has the dice."),
      el(
        ".buttons",
        button("", "Try it again", () => outbox.tryAgain(tap.id)),
        button("", "Forget it", () => outbox.drop(tap.id)),
      ),
    ),
  );
}
