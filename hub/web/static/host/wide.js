// The console on a laptop or a tablet on its side. A phone has the same elements in the same order, in one column.
import { el, redraw } from "../kit.js";

const wide = matchMedia("(min-width: 1000px)"); // as in wide.css
wide.addEventListener("change", redraw);

export const isWide = () => wide.matches;

/**
 * Side by side where there is room. The keyboard goes down each column in turn.
 * @param {unknown[]} groups what each column holds; an empty one takes no room
 */
export const columns = (...groups) => el(".columns", ...groups.map((group) => el(".column", [group])));
