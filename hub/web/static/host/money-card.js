// The Money card in Set-up: what each player pays, where it goes, and what the club has in hand.
/** @import { SetupView, Stakes } from "../views.js" */
import { MAX_CURRENCY_LETTERS, MAX_MONEY, MAX_SUM } from "../constants.js";
import { el, money } from "../kit.js";
import { moneyBox } from "../money-box.js";
import { card, choice, field, hint } from "../phone.js";
import { isTyping } from "../typing.js";
import { send } from "./hub.js";

const FEES_GO = [
  ["pot", "Tonight's prizes"],
  ["kitty", "Next month's prizes"],
  ["cause", "A good cause"],
];
const HALF_A_CENT = 0.005;
const SUMS = ["carried_in", "saved", "spent", "added"];

/**
 * @param {keyof Stakes} name
 * @param {unknown} [whenEmpty]
 */
function saveAs(name, whenEmpty = null) {
  return (/** @type {unknown} */ value) => send("change_stakes", { [name]: value ?? whenEmpty });
}

/**
 * @param {Stakes} stakes
 * @param {string} words
 * @param {"fee" | "held_back" | "carried_in" | "saved" | "spent" | "added" | "donations" | "goal"} name
 */
function amount(stakes, words, name) {
  const limits = { currency: stakes.currency, max: SUMS.includes(name) ? MAX_SUM : MAX_MONEY };
  return moneyBox(words, stakes[name], saveAs(name, 0), limits);
}

/** @type {Set<string>} */
const onShow = new Set();

/**
 * Boxes that show only while they hold something stay while she empties one to type another amount.
 * @param {string} boxes
 * @param {unknown} areNeeded
 */
function shows(boxes, areNeeded) {
  if (areNeeded) onShow.add(boxes);
  else if (!isTyping()) onShow.delete(boxes);
  return onShow.has(boxes);
}

/**
 * They are out of the way of a club that has none.
 * @param {Stakes} stakes
 */
function savings(stakes) {
  const { fees_go, held_back, carried_in, saved, spent, added } = stakes;
  const isPot = fees_go === "pot";
  if (!shows("savings", held_back || saved || spent || (isPot && (carried_in || added)))) return null;
  return [
    amount(stakes, "Savings from before", "saved"),
    amount(stakes, "Spent from the savings", "spent"),
    isPot && amount(stakes, "Add to the pot from the savings", "added"),
  ];
}

/** @param {Stakes} stakes */
function ofAClub(stakes) {
  return [
    amount(stakes, "Held back from each fee", "held_back"),
    shows("kitty", stakes.fees_go === "kitty" || stakes.carried_in > 0) &&
      amount(stakes, "Kitty from last month", "carried_in"),
    savings(stakes),
  ];
}

/** @param {Stakes} stakes */
const ofACause = (stakes) => [amount(stakes, "Other donations", "donations"), amount(stakes, "Our goal", "goal")];

/** @param {Stakes} stakes */
function overdrawn({ fees_go, currency, saved, carried_in, added }) {
  const inHand = saved + carried_in;
  const words = `That adds ${money(currency, added)} to the pot, but the savings are ${money(currency, inHand)}.`;
  return fees_go === "pot" && added > inHand + HALF_A_CENT && el("p.warning", words);
}

/** @param {SetupView} setup */
export function moneyCard({ stakes }) {
  const sign = { maxLength: MAX_CURRENCY_LETTERS, class: "short" };
  const boxes = [
    amount(stakes, "Each player pays", "fee"),
    choice("The fees go to", stakes.fees_go, FEES_GO, saveAs("fees_go")),
    stakes.fees_go === "cause" ? ofACause(stakes) : ofAClub(stakes),
    field("Currency sign", stakes.currency, saveAs("currency", ""), sign),
  ];
  const hasAKittyLeft = stakes.fees_go === "pot" && stakes.carried_in > 0;
  return card(
    "Money",
    el("", boxes),
    hasAKittyLeft && hint("Last month's kitty joins the club's savings."),
    overdrawn(stakes),
  );
}
