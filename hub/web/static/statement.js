// A night's accounts, line by line.
/** @import { LineView, Statement } from "./views.js" */
import { el, money } from "./kit.js";

/**
 * Only a correction by the host is ever less than nothing.
 * @param {string} currency
 * @param {LineView} line
 */
export const amountOf = (currency, { amount }) => `${amount < 0 ? "−" : ""}${money(currency, Math.abs(amount))}`;

/** @param {Statement} accounts */
export function statement({ currency, lines }) {
  /** @param {LineView} line */
  const row = (line) => el(".row", { class: line.part }, el("span", line.words), el("b", amountOf(currency, line)));
  return el(".statement", lines.map(row));
}
