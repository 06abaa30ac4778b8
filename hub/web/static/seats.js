// Whose turn a seat's is, and the way to say that people took other seats than they were given.
/** @import { TableView } from "./views.js" */
import { called, el, listed, range, redraw } from "./kit.js";
import { button, close, hint, open, say } from "./phone.js";

const SEATS = range(4);

/**
 * A ghost's turn is thrown by her partner.
 * @param {(string | null)[]} names
 * @param {number} seat
 */
export function turnOf(names, seat) {
  return names[seat - 1] ?? `${names[(seat + 1) % 4] ?? "Anyone"} (for Ghost)`;
}

/** @typedef {{ seen: (number | null)[], order: number[] }} Sitting For seats 1 to 4, the seat that its sitter was given. */

/**
 * Asks for each seat in turn, and saves as soon as the rest follows.
 * @param {Pick<TableView, "seats" | "names">} table
 * @param {(sitting: Sitting) => Promise<unknown>} save
 */
export function askHowTheySat({ seats, names }, save) {
  /** @type {number[]} */
  let order = [];
  const unplaced = () => SEATS.filter((given) => !order.includes(given));

  async function finish() {
    const whole = [...order, ...unplaced()];
    order = [];
    if (!(await save({ seen: seats, order: whole }))) return;
    const back = { seen: whole.map((given) => seats[given - 1]), order: SEATS.map((seat) => whole.indexOf(seat) + 1) };
    close();
    say(`Seats 1 to 4: ${listed(whole.map((given) => called(names[given - 1])))}.`, { undo: () => save(back) });
  }

  /** @param {number} given */
  function pick(given) {
    order = [...order, given];
    const onlyGhostsAreLeft = unplaced().every((other) => names[other - 1] === null);
    if (unplaced().length === 1 || onlyGhostsAreLeft) finish();
    else redraw();
  }

  /** @param {number} given */
  const choice = (given) =>
    button(".winners.repeats", names[given - 1] ?? "Nobody", () => pick(given), { disabled: order.includes(given) });

  open("Who sits where?", () => [
    el("p.turn", `Who is in seat ${order.length + 1}?`),
    SEATS.map(choice),
    hint("Seats count clockwise from the scorekeeper's. Points and Buncos stay with the seat that they came from."),
  ]);
}
