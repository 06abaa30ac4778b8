// What the prizes share, and whatever about their amounts the host may not have meant.
/** @import { Prize, SetupView } from "../views.js" */
import { count, el, figure, money } from "../kit.js";
import { hint } from "../phone.js";

/** @param {SetupView} setup */
export function whatIsShared({ stakes, purse: { amount, fees, unpaid } }) {
  if (stakes.fees_go === "cause" || !amount) return null;
  const sum = money(stakes.currency, amount);
  if (stakes.fees_go === "kitty") {
    return hint(
      stakes.carried_in
        ? `The prizes share the kitty of ${sum}.`
        : `With no kitty yet, the prizes share ${sum}, which is ${count(fees, "fee")}.`,
    );
  }
  if (!unpaid) return hint(`The pot is ${sum}, from ${count(fees, "fee")}.`);
  const soFar = `Only fees that are ticked as paid go into it, and so far that is ${fees - unpaid} of ${fees}.`;
  return hint(`The pot is ${sum} once everyone has paid. ${soFar}`);
}

/** @param {SetupView} setup */
function aboutTheTotal({ stakes: { fees_go, currency, prizes }, purse: { amount, left, percent } }) {
  if (fees_go === "cause") return [];
  const odd = money(currency, Math.abs(left));
  const over = {
    pot: `The prizes come to ${odd} more than the pot.`,
    kitty: `The prizes come to ${odd} more than there is, which the host puts in.`,
  };
  const under = {
    pot: `${odd} of the pot goes to no prize, and is kept in the club's savings.`,
    kitty: `${odd} goes to no prize.`,
  };
  return [
    percent > 100 && `The percentages add up to ${figure(percent)}, so each is cut down to fit.`,
    left < 0 && amount > 0 && over[fees_go],
    left > 0 && prizes.length > 0 && under[fees_go],
  ];
}

/**
 * @param {SetupView} setup
 * @param {Prize} prize
 */
function aboutOnePrize({ purse: { with_nothing, outdone } }, { id, name }) {
  if (with_nothing.includes(id)) return `${name} is left with nothing.`;
  return Object.hasOwn(outdone, id) && `${name} is worth less than ${outdone[id]}.`;
}

/** @param {SetupView} setup */
export function warnings(setup) {
  const said = [...aboutTheTotal(setup), ...setup.stakes.prizes.map((prize) => aboutOnePrize(setup, prize))];
  const lines = said.filter(Boolean).map((sentence) => el("p", sentence));
  return lines.length > 0 && el(".warning", { role: "status" }, el("", lines));
}
