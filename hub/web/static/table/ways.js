// The ways to keep a table's score, to hand it over, and to put right what no tap can.
/** @import { Played, TablePageView } from "../views.js" */
import { heldTaps, tapInWords } from "../held-taps.js";
import { count, el } from "../kit.js";
import { button, card, close, hint, open, sure } from "../phone.js";
import { askForResult } from "../result-form.js";
import { askHowTheySat } from "../seats.js";
import { latest, number, phone, send } from "./here.js";
import { outbox } from "./scorer.js";

const WHO_SCORES = {
  camera: "The camera is scoring.",
  phone: "Another phone is scoring.",
  away: "This table's camera is not connected.",
};

/** @param {Played} played */
export const mayKeepTheScore = ({ table, sheet }) => table.scorer !== "phone" || Boolean(sheet.lease);

/** @param {Played} played */
function takeOver({ table }) {
  const act = () => send("take_over", { phone });
  if (table.scorer === "paper") return act();
  const from = table.scorer === "phone" ? "The other phone" : "The camera";
  const words = `${from} will stop scoring this table. Check that the score here is right, and go on from it.`;
  return sure("Score on this phone?", words, "Score on this phone", act);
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

/** @param {Played} played */
function satDifferently(played) {
  const { round, lease } = played.sheet;
  const ask = () => askHowTheySat(played.table, (sitting) => send("sat_differently", { round, lease, ...sitting }));
  return mayKeepTheScore(played) && !played.table.result && button("", "We sat differently", ask);
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
export function bell({ now }, { table }) {
  /** @param {string} does */
  const ring = (does) => () => send("ring", { round: now.round, does });
  if (now.phase === "seating") return number === 1 && button(".main", `Start round ${now.round}`, ring("start"));
  return now.phase === "playing" && table.ended && button(".main.urgent", "Ring the bell!", ring("end"));
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
export function ways({ now }, played) {
  const { table, sheet } = played;
  const inPlay = now.phase !== "seating";
  const words = table.result ? "Change the result" : "Enter the final result";
  /** @param {string} spec */
  const result = (spec) => inPlay && button(spec, words, () => typeResult(played));
  const mayRing = number === 1 && now.phase === "playing" && !table.ended;
  const ringEarly = mayRing && button("", "Ring the bell", () => send("ring", { round: now.round, does: "end" }));
  const others = [satDifferently(played), ringEarly];
  if (sheet.lease) return el(".buttons.quiet", result(""), others);
  if (table.scorer !== "paper") {
    const isGone = table.scorer === "away" || table.phone === "away";
    const scoreHere = button(isGone ? ".main" : "", "Score on this phone", () => takeOver(played));
    return [hint(WHO_SCORES[table.scorer]), el(".buttons", { class: !isGone && "quiet" }, scoreHere, others)];
  }
  const isDue = now.phase === "finishing";
  const choice = [
    button(isDue ? "" : ".main", "Tap each throw on this phone", () => takeOver(played)),
    hint(inPlay ? "Or score on paper:" : "Or score on paper, and enter the result here after the bell."),
  ];
  return [
    card(
      !table.result && "Who keeps the score?",
      !table.result && choice,
      result(isDue && !table.result ? ".main" : ""),
    ),
    el(".buttons.quiet", others),
  ];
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
  return outbox.failed().map(({ tap }) =>
    el(
      "section.card.failed",
      { key: tap.id },
      el("p.alarm", { role: "alert" }, `The hub could not take this tap: ${tapInWords(tap.do, tap)}`),
      hint("The taps after it have counted. Check the score, and who has the dice."),
      el(
        ".buttons",
        button("", "Try it again", () => outbox.tryAgain(tap.id)),
        button("", "Forget it", () => outbox.drop(tap.id)),
      ),
    ),
  );
}
