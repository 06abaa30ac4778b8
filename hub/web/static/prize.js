// A prize's worth and its winners, in the words that every page uses.
/** @import { Money, PrizeView, Split } from "./views.js" */
import { listed, money } from "./kit.js";

/** @param {Money} sum */
export const written = ({ currency, amount }) => money(currency, amount);

/**
 * Its gift, or its amount, or nothing for a prize that has neither.
 * @param {Pick<PrizeView, "gift" | "worth">} prize
 */
export function worthOf({ gift, worth }) {
  return gift ?? (worth.amount ? written(worth) : "");
}

/**
 * As in "$20 each", or "$31 to $32 each".
 * @param {Split} split
 */
function eachPart({ parts }) {
  const amounts = parts.map((part) => part.worth.amount);
  const ends = new Set([Math.min(...amounts), Math.max(...amounts)]);
  const sums = [...ends].map((amount) => money(parts[0].worth.currency, amount));
  return amounts.some(Boolean) ? `${sums.join(" to ")} each` : "";
}

/**
 * As in "Ann $32, Bea $32 and Cat $31".
 * @param {Split} split
 */
export const whoGetsWhat = ({ parts }) => listed(parts.map(({ name, worth }) => `${name} ${written(worth)}`));

/**
 * A prize as the room hears of it. The places of a split tie are one award.
 * @param {PrizeView} prize
 */
export function award(prize) {
  const { split } = prize;
  return { ...prize, name: split?.name ?? prize.name, takes: split ? eachPart(split) : worthOf(prize) };
}

/**
 * Those that somebody has won.
 * @param {PrizeView[]} prizes
 */
export function awards(prizes) {
  return prizes.filter(({ key, winner, split }) => winner && (!split || split.best === key)).map(award);
}

/**
 * What one player has won, with her own part of any tie that was split.
 * @param {PrizeView[]} prizes
 * @param {number} player
 */
export function wonBy(prizes, player) {
  return awards(prizes).flatMap(({ id, name, takes, split }) => {
    const part = split?.parts.find((each) => each.id === player);
    if (part) return [{ name: `${name}, shared`, takes: worthOf({ gift: null, worth: part.worth }) }];
    return id === player ? [{ name, takes }] : [];
  });
}
