// Ticking someone who was unticked in mid-round. Where it makes a difference, the host says whether she had left.
import { el } from "../kit.js";
import { button, closing, hint, open } from "../phone.js";
import { send } from "./hub.js";

/**
 * @param {number} id
 * @param {string} name
 */
export function askIfAway(id, name) {
  /** @param {boolean} wasAway */
  const tick = (wasAway) => closing(() => send("change_player", { id, present: true, was_away: wasAway }));
  open(`Was ${name} here all along?`, () => [
    el("p", "Since she was unticked, her seat has had a Bunco or another player."),
    button(".main", "Yes, it was a mistake", tick(false)),
    hint("She gets her seat back, with its throws and the round's result."),
    button("", "No, she was away", tick(true)),
    hint("She plays on from the next free seat."),
  ]);
}
