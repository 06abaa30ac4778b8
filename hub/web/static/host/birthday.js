// A player's birthday, in two boxes. Half of one cannot be saved, so the page holds it and says so.
/** @import { PlayerView } from "../views.js" */
import { el, range, redraw } from "../kit.js";
import { choice } from "../phone.js";
import { send } from "./hub.js";

export const MONTHS = range(12, 0).map((month) => new Date(2000, month).toLocaleDateString("en", { month: "long" }));

/** @param {(string | number)[]} words */
const numbered = (words) => [[null, "–"], ...words.map((word, index) => [index + 1, word])];

/** Gives a way to draw one player's boxes, for as long as her dialog is open. */
export function birthdayBoxes() {
  /** @type {(number | null)[]} */
  let half = [null, null];

  /** @param {PlayerView} player */
  return ({ id, birthday }) => {
    const shown = birthday ?? half;
    /** @param {number} part */
    const pick = (part) => (/** @type {number | null} */ value) => {
      const picked = shown.map((old, at) => (at === part ? value : old));
      const whole = picked.every(Boolean);
      if (birthday) half = [null, null];
      if (birthday || whole) return send("change_player", { id, birthday: whole ? picked : null });
      half = picked;
      return redraw();
    };
    const missing = !birthday && half.some(Boolean) && (half[0] ? "day" : "month");
    return [
      choice("Birthday month", shown[0], numbered(MONTHS), pick(0)),
      choice("Birthday day", shown[1], numbered(range(31)), pick(1)),
      missing && el("p.alarm", `Not saved yet. Choose the ${missing} too.`),
    ];
  };
}
