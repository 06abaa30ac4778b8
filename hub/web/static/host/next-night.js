// Once a night is closed, the pages for setting up show the next one, unless the host says that she is correcting.
/** @import { ConsoleView } from "../views.js" */
import { el, longDate } from "../kit.js";
import { hub, link } from "./hub.js";

export const CORRECTING = 1; // after a page's name in the address

const FOR_SETTING_UP = ["players", "setup", "club", "event", "guests"];
const CAN_CORRECT = ["players", "setup"];

/**
 * Choose the night that a page shows, and that its commands are about.
 * @param {ConsoleView} view
 * @param {string} page
 * @param {number} detail
 */
export function showNight(view, page, detail) {
  const isCorrecting = CAN_CORRECT.includes(page) && detail === CORRECTING;
  const next = FOR_SETTING_UP.includes(page) && !isCorrecting ? view.next : null;
  hub.showsNextNight = Boolean(next);
  hub.view = next ? { ...view, ...next, now: { ...view.now, phase: "seating", round: 1, played: 0 } } : view;
}

/**
 * @param {ConsoleView} view
 * @param {string} page
 */
export function whichNight({ next, setup: { day } }, page) {
  if (!(next && CAN_CORRECT.includes(page))) return null;
  const closed = day ? `the night of ${longDate(day)}` : "the night that is over";
  if (hub.showsNextNight) {
    const words = el("span", "Changes here are for the next night.", el("small", `Tap to correct ${closed} instead.`));
    return link(".note", `${page}/${CORRECTING}`, words);
  }
  const words = el(
    "span",
    `You are correcting ${closed}, and its money.`,
    el("small", "Tap to prepare the next night instead."),
  );
  return link(".warning", page, words);
}
