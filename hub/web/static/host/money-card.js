// The Money card in Set-up: what each player pays, and where it goes.
/** @import { SetupView } from "../views.js" */
import { MAX_CURRENCY_LETTERS, MAX_MONEY } from "../constants.js";
import { el } from "../kit.js";
import { card, choice, field, numberField } from "../phone.js";
import { send } from "./hub.js";

const FEES_GO = [
  ["kitty", "Next month's prizes"],
  ["cause", "A good cause"],
];

/**
 * @param {string} name
 * @param {unknown} [whenEmpty]
 */
function saveAs(name, whenEmpty = null) {
  return (/** @type {unknown} */ value) => send("change_stakes", { [name]: value ?? whenEmpty });
}

/** @param {SetupView} setup */
export function moneyCard({ stakes }) {
  /**
   * @param {string} words
   * @param {"fee" | "carried_in" | "donations" | "goal"} name
   */
  const amount = (words, name) => numberField(words, stakes[name], saveAs(name, 0), { max: MAX_MONEY });
  const sign = { maxLength: MAX_CURRENCY_LETTERS, class: "short" };
  const boxes = [
    amount("Each player pays", "fee"),
    choice("The fees go to", stakes.fees_go, FEES_GO, saveAs("fees_go")),
    stakes.fees_go === "kitty" && amount("Kitty from last month", "carried_in"),
    stakes.fees_go === "cause" && [amount("Other donations", "donations"), amount("Our goal", "goal")],
    field("Currency sign", stakes.currency, saveAs("currency", ""), sign),
  ];
  return card("Money", el("", boxes));
}
