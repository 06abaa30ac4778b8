// A night whose prizes are given changes only when the host says that she means that night, and not the next.
import { el } from "../kit.js";
import { attempt, button, closing, hint, open } from "../phone.js";

export const CLOSED = 423;

/**
 * @param {string} night its id
 * @param {object} command what the hub has just refused
 */
export function askWhichNight(night, command) {
  const startNew = () => attempt("/api/command", { do: "new_night", id: night });
  const correct = () => attempt("/api/command", { ...command, correcting: true });
  open("That night is over", () => [
    el("p", "Its prizes are given. A change to it now can change its money. The winners stay as announced."),
    el("p", "To prepare for next time, start a new night and then make your change."),
    hint("That keeps this night's results, which can then no longer be corrected."),
    button(".main", "Start a new night", closing(startNew)),
    button("", "Change the night that is over", closing(correct)),
  ]);
}
