// Tapping in the throws that a camera missed while it was blind.
/** @import { LapseView } from "./views.js" */
import { count, el, redraw } from "./kit.js";
import { attempt, button, hint, newId } from "./phone.js";
import { keypad } from "./scoring.js";

/** @type {string | null} */
let lapseWithThrows = null;

/**
 * @param {number} table
 * @param {number} target
 * @param {LapseView} lapse
 * @param {() => unknown} noMore
 */
export function missedThrows(table, target, lapse, noMore) {
  const { round, tapped, roller } = lapse;
  function showKeys() {
    lapseWithThrows = lapse.id;
    redraw();
  }
  if (lapseWithThrows !== lapse.id && tapped.length === 0) {
    return [button("", "Yes, tap it in", showKeys), button("", "No, nobody threw", noMore)];
  }
  /** @type {(what: string, details: object) => unknown} */
  const send = (what, details) => attempt(`/api/table/${table}/tap`, { do: what, round, id: newId(), ...details });
  /** @param {string | number} call */
  const tap = (call) => send("missed_throw", { lapse: lapse.id, call });
  const latest = tapped[tapped.length - 1];
  const soFar = tapped.map(({ name, points }) => `${name}: ${points ? count(points, "point") : "no points"}`);
  return [
    latest ? el("p.outcome", soFar.join(" · ")) : hint("Tap each missed throw in order, with or without points."),
    roller && [el("p.turn", `What did ${roller} throw?`), keypad({ ...lapse, target }, tap)],
    el(
      ".buttons",
      latest && button("", "Undo", () => send("take_back", { entry: latest.id })),
      button(".main", "That was all", noMore),
    ),
  ];
}
