// Tapping in the throws that a camera missed while it was blind.
/** @import { LapseView } from "./views.js" */
import { count, el, redraw } from "./kit.js";
import { attempt, button, newId } from "./phone.js";
import { keypad } from "./scoring.js";

/** @type {string | null} */
let lapseWithThrows = null;

/**
 * @param {number} table
 * @param {number} target
 * @param {LapseView} lapse
 * @param {unknown} question in words
 * @param {() => unknown} noMore
 */
export function missedThrows(table, target, lapse, question, noMore) {
  const { round, tapped, roller } = lapse;
  function showKeys() {
    lapseWithThrows = lapse.id;
    redraw();
  }
  if (lapseWithThrows !== lapse.id && tapped.length === 0) {
    return [question, button("", "Yes, tap it in", showKeys), button("", "No, nobody threw", noMore)];
  }
  /** @type {(what: string, details: object) => unknown} */
  const send = (what, details) => attempt(`/api/table/${table}/tap`, { do: what, round, id: newId(), ...details });
  /** @param {string | number} call */
  const tap = (call) => send("missed_throw", { lapse: lapse.id, after: tapped.length, call });
  const latest = tapped[tapped.length - 1];
  const soFar = tapped.map(({ name, points }) => `${name}: ${points ? count(points, "point") : "no points"}`);
  return [
    el("p.outcome", latest ? soFar.join(" · ") : "Tap every missed throw, in order."),
    roller && [el("p.turn.alarm", `What did ${roller} throw?`), keypad({ ...lapse, target }, tap)],
    el(
      ".buttons",
      latest && button("", "Undo", () => send("take_back", { entry: latest.id })),
      button(".main", "That was all", noMore),
    ),
  ];
}
