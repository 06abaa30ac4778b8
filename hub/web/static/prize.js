// A prize's worth, in the words that every page uses.
/** @import { Money, PrizeView } from "./views.js" */
import { money } from "./kit.js";

/** @param {Money} sum */
export const written = ({ currency, amount }) => money(currency, amount);

/**
 * Its gift, or its amount, or nothing for a prize that has neither.
 * @param {Pick<PrizeView, "gift" | "worth">} prize
 */
export function worthOf({ gift, worth }) {
  return gift ?? (worth.amount ? written(worth) : "");
}
