// The club's money, night by night.
/** @import { LedgerRow, SeasonView } from "../views.js" */
import { count, el, listed, longDate, money } from "../kit.js";
import { card, hint } from "../phone.js";
import { yearChoice } from "./season.js";

/** @param {LedgerRow} row */
function entry(row) {
  /**
   * @param {string} words
   * @param {number} amount
   */
  const line = (words, amount) =>
    amount !== 0 &&
    el(".row", el("span", words), el("b", `${amount < 0 ? "−" : "+"} ${money(row.currency, Math.abs(amount))}`));
  return el(
    "details",
    el("summary", `${row.day ? longDate(row.day) : "No date"}: ${money(row.currency, row.handed_on)} handed on`),
    el(".row", el("span", "From the night before"), el("b", money(row.currency, row.before))),
    line("Changed by the host", row.adjusted),
    line(`Put in by ${row.host ?? "the host"}`, row.host_added),
    line("Prizes", -row.prizes),
    line(`Fees from ${count(row.paid.length, "player")}`, row.fees),
    el(".row", el("span", "To the next host"), el("b.gold", money(row.currency, row.handed_on))),
    row.paid.length > 0 && hint(`Paid: ${listed(row.paid)}.`),
    row.unpaid.length > 0 && el("p.alarm", `Not paid: ${listed(row.unpaid)}.`),
  );
}

/** @param {SeasonView | null | undefined} season nothing, until the hub has sent it */
export function ledger(season) {
  if (!season?.ledger.length) return null;
  return card("The kitty", yearChoice(season), el("", [...season.ledger].reverse().map(entry)));
}
