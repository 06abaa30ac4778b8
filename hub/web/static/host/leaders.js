// The standings, beside the tables on a wide screen. A host with a phone has them on the board.
/** @import { ConsoleView, Standing } from "../views.js" */
import { el } from "../kit.js";
import { card, hint } from "../phone.js";

/** @param {Standing} standing */
function row({ id, place, name, wins, buncos }) {
  return el(
    "tr",
    { key: id },
    el("td.soft", place),
    el("th", { scope: "row" }, name),
    el("td.gold", wins),
    el("td", buncos || "–"),
  );
}

/** @param {ConsoleView} view */
export function leaders({ standings }) {
  const scorers = standings.filter(({ wins, buncos }) => wins || buncos);
  if (!scorers.length) return card("The leaders", hint("Nobody has a win or a Bunco yet."));
  const heads = el("tr", el("th", { colSpan: 2 }, "Player"), el("th", "Wins"), el("th", "Buncos"));
  return card("The leaders", el("table.season", el("thead", heads), el("tbody", scorers.map(row))));
}
