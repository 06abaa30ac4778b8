// Those whom the first bell has moved from the tables that they were told.
/** @import { NamedMove } from "../views.js" */
import { el } from "../kit.js";
import { name, paged } from "./parts.js";

const ON_A_PAGE = 6;
const LETTERS_OF_A_NAME = 18;

/** @param {NamedMove} move */
const row = (move) =>
  el(
    "li",
    el("span.who", name(move.name, LETTERS_OF_A_NAME)),
    el("b", el("small", "to table"), move.new),
    el("span.with", `from table ${move.old}`),
  );

/** @param {NamedMove[]} moves */
export function calledOut(moves) {
  const { shown, label } = paged(moves, ON_A_PAGE);
  return el("main.moves.of-6", el("ol", { style: { "--down": ON_A_PAGE, "--across": 1 } }, shown.map(row)), label);
}
