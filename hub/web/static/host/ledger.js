// The club's money, night by night.
/** @import { LedgerRow, SeasonView } from "../views.js" */
import { el, listed, longDate, money } from "../kit.js";
import { card, hint } from "../phone.js";
import { statement } from "../statement.js";
import { yearChoice } from "./season.js";

/** @param {LedgerRow} row */
function outcome({ fees_go, currency, prizes, handed_on, saved }) {
  const first = fees_go === "pot" ? `${money(currency, prizes)} paid out` : `${money(currency, handed_on)} handed on`;
  return saved ? `${first}, ${money(currency, saved)} saved` : first;
}

/** @param {LedgerRow} row */
function entry(row) {
  return el(
    "details",
    el("summary", `${row.day ? longDate(row.day) : "No date"}: ${outcome(row)}`),
    statement(row),
    row.host && hint(`Host: ${row.host}.`),
    row.paid.length > 0 && hint(`Paid: ${listed(row.paid)}.`),
    row.unpaid.length > 0 && el("p.alarm", `Not paid: ${listed(row.unpaid)}.`),
  );
}

/** @param {SeasonView | null | undefined} season nothing, until the hub has sent it */
export function ledger(season) {
  if (!season?.ledger.length) return null;
  const latestFirst = [...season.ledger].reverse();
  const title = latestFirst[0].fees_go === "kitty" ? "The kitty" : "The club's money";
  return card(title, yearChoice(season), el("", latestFirst.map(entry)));
}
