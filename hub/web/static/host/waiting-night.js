// The night that has been put aside: a fundraiser while club nights go on, or the club's own meanwhile.
/** @import { ConsoleView } from "../views.js" */
import { count, el } from "../kit.js";
import { button } from "../phone.js";
import { sending } from "./hub.js";

/** @param {ConsoleView} view */
export function waitingNight({ now, setup: { waiting } }) {
  if (!waiting || now.played > 0) return null;
  const { preset, title, for_a_cause, guests, paid } = waiting;
  const name = for_a_cause ? (title ?? "Your fundraiser") : "The club's night";
  const holds = for_a_cause ? `${count(guests, "guest")}, ${paid} paid` : "Its players and payments are kept.";
  const open = button("", "Open it", sending("open_waiting", { preset }));
  return el(".row.waiting-night", el("span", `${name} is waiting`, el("small.soft", holds)), open);
}
