// The page while everyone keeps a paper card. The hub then knows the round and its target, but not who sits where.
/** @import { TablePageView } from "../views.js" */
/** @import { Screen } from "./main.js" */
import { die, el } from "../kit.js";
import { button, hint } from "../phone.js";
import { number } from "./here.js";
import { ring } from "./ways.js";

/** @param {TablePageView} view */
function headTablesBell(view) {
  const { phase, round } = view.now;
  if (phase === "seating") return button(".main", `Start round ${round}`, () => ring(view, "start"));
  return button(".main", "Ring the bell", () => ring(view, "end"));
}

/**
 * @param {TablePageView} view
 * @returns {Screen}
 */
export function onlyABell(view) {
  const { phase, target, on_break } = view.now;
  const next = on_break ? "A break" : "Find your seats";
  const news = phase === "seating" ? next : `Roll ${target}s`;
  return {
    felt: el(".welcome", el("h2", news), die(target, true), hint("Keep your score on your paper card.")),
    desk: number === 1 && headTablesBell(view),
  };
}
