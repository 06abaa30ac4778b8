// The scenes of a large event, which take turns with the tables: leaders, stragglers, directions and sponsors.
import { el, range } from "../kit.js";
import { raised, scan, standings, turning } from "./parts.js";

const LEADERS = 16, MOST_STRAGGLERS = 60;

export const slide = ({ look }, turn) => el("main.slide", el("img", { src: `/picture/${look.slides[turn % look.slides.length]}`, alt: "A sponsor's slide" }));

export const leaders = (view) => el("main.final.across-2.leaders", { style: { "--down": LEADERS / 2 + 1 } },
  range(2, 0).map((column) => standings(view, view.standings.slice((column * LEADERS) / 2, ((column + 1) * LEADERS) / 2))));

export function stragglers(tables) {
  const size = tables.length <= 12 ? "few" : tables.length <= 28 ? "some" : "many";
  return el(`main.stragglers.${size}`, tables.slice(0, MOST_STRAGGLERS).map((table) => el("b", { key: table.number }, table.number)));
}

export function directions(view, tables) {
  const here = tables.flatMap((table) => table.seats).filter((sitter) => sitter !== null).length;
  const words = view.now.played ? ["Your table's sign says where to go.", "Your phone gives your seat, and who rolls first."] : ["Welcome!", `${here} players at ${tables.length} tables`];
  return el("main.directions", el("", el("p.lead", words[0]), el("p", words[1]), raised(view)), scan("Find your seat", view.cards_at));
}

/** Every `period`th page is given to something else, and the pages of the main scene go on where they left off. */
export function interlude(period) {
  const { ticks } = turning, turn = Math.floor(ticks / period);
  turning.page = ticks - turn;
  return ticks % period === period - 1 ? turn : null;
}
