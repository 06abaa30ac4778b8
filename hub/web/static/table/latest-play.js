// The row that shows the last thing done at the table, with the keys that act on it.
/** @import { Played } from "../views.js" */
import { tapInWords } from "../held-taps.js";
import { dice, el } from "../kit.js";
import { button } from "../phone.js";
import { worth } from "../scoring.js";
import { latest } from "./here.js";
import { hasAnythingToUndo, standing, undo } from "./scorer.js";

/** @param {Played} played */
function inWords({ sheet: { last, targets, by_die, to_undo, unsure } }) {
  const held = latest.view?.held?.taps.find(({ id }) => id === to_undo);
  if (held) return el("span.words.alarm", `Held: ${tapInWords(held.does, held)}`);
  if (unsure) return el("span.words.alarm", "Not sure of that throw");
  if (!last) return el("span.words.soft", "No throws yet");
  if (last.kind === "roller") return el("span.words", `The dice went to ${last.name}`);
  if (last.kind === "all_thrown") return el("span.words", "That was all");
  if (last.kind === "none_missed") return el("span.words", "No more were missed");
  const words = el("span.words", el("span", last.name), !by_die && el("b", worth(last)));
  return [last.dice.length > 0 && dice(last.dice, targets[0]), words];
}

/**
 * Dice that may only have been put down are the sheet's newest entry.
 * @param {Played} played
 */
function latestThrow({ table, sheet }) {
  const asksIfThrown = table.question && !table.question.slip && !table.question.lapse;
  return asksIfThrown ? sheet.cue?.id : (sheet.unsure ?? sheet.last?.id);
}

/**
 * @param {Played} played
 * @param {unknown[]} keys
 */
export const latestPlay = (played, ...keys) =>
  el(".last", el(".shown", { "data-throw": latestThrow(played) }, inWords(played)), keys);

/**
 * What the scorer did last, or all that has yet to reach the hub, with the way to take it back.
 * @param {Played} played
 * @param {unknown[]} keys
 */
export function lastTaps(played, ...keys) {
  const takeBack = button("", "Undo", () => undo(played), { disabled: !hasAnythingToUndo(played) });
  const hers = standing().filter(({ unasked }) => !unasked);
  const waiting = hers.map(({ tap, who }) => el("li", { key: tap.id }, tapInWords(tap.do, { ...tap, who })));
  if (waiting.length === 0) return latestPlay(played, keys, takeBack);
  const list = el("ol.waiting", { "aria-label": "Taps that are waiting", tabIndex: 0 }, waiting.reverse());
  return el(".last", list, [keys, takeBack]);
}
