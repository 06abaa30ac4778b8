// The list of prizes in Set-up. It keeps no copy of a prize: each change names one, and the hub does the rest.
/** @import { Prize, SetupView } from "../views.js" */
import { MAX_MONEY } from "../constants.js";
import { el, figure, money } from "../kit.js";
import { moneyBox, percentBox } from "../money-box.js";
import { button, card, choice, closing, field, hint, newId, open, say, YES_NO } from "../phone.js";
import { worthOf } from "../prize.js";
import { hub, send, sending } from "./hub.js";
import { warnings, whatIsShared } from "./purse.js";

const KINDS = {
  wins: "Most wins",
  buncos: "Most Buncos",
  losses: "Most losses",
  booby: "Fewest wins",
  clothespin: "Holds the clothespin",
  points: "Most points",
  triples: "Most triples",
  wipeouts: "Most wipeouts",
  first_bunco: "First Bunco",
  door: "Door-prize draw",
};
const USUAL_SHARE = 10;
const ROUND_TO = [0.01, 0.25, 0.5, 1, 5];
const TIES = [
  ["roll_off", "Roll off"],
  ["split", "Split the money"],
];

/**
 * @param {SetupView} setup
 * @param {number} place
 */
function worthAt({ stakes, worths }, place) {
  return worthOf({ gift: stakes.prizes[place].gift, worth: { currency: stakes.currency, amount: worths[place] } });
}

/**
 * Every prize's amount, since a change to one changes the others.
 * @param {SetupView} setup
 * @param {string} id of the one being changed
 */
function amounts(setup, id) {
  const { stakes, worths } = setup;
  if (!worths.some(Boolean)) return null;
  const rows = stakes.prizes.map((prize, place) => {
    const worth = worthAt(setup, place) || money(stakes.currency, 0);
    return el("li", { class: prize.id === id && "gold" }, el("span", prize.name), el("b", worth));
  });
  return el("ul.amounts", { "aria-label": "What each prize is worth" }, rows);
}

/**
 * The undo is made first, because removing the last prize to be given closes the night.
 * @param {Prize} prize
 * @param {number} place
 */
async function remove(prize, place) {
  const undo = sending("add_prize", { prize, place });
  const done = await send("remove_prize", { id: prize.id });
  if (done) say(`${prize.name} is removed.`, { undo });
  return done;
}

/** @param {string} id */
function editor(id) {
  const { setup } = hub.view;
  const { stakes } = setup;
  const place = stakes.prizes.findIndex((prize) => prize.id === id);
  const prize = stakes.prizes[place];
  if (!prize) return hint("This prize has been removed.");
  /** @param {keyof Prize} name */
  const saveAs = (name) => (/** @type {unknown} */ value) => send("change_prize", { id, [name]: value });
  const hasAPurse = stakes.fees_go !== "cause";
  const limits = { currency: stakes.currency, max: MAX_MONEY };
  const moveUp = closing(sending("move_prize", { id, place: place - 1 }));
  const removeIt = closing(() => remove(prize, place));
  const boxes = [
    field("Name", prize.name, saveAs("name"), { required: true }),
    choice("Goes to", prize.kind, Object.entries(KINDS), saveAs("kind")),
    moneyBox(`Amount in ${stakes.currency}`, prize.amount, saveAs("amount"), limits),
    hasAPurse && percentBox("Or a percentage", prize.percent, saveAs("percent")),
    field("Or a gift", prize.gift, saveAs("gift"), { placeholder: "A bottle of wine" }),
  ];
  return [
    el("", boxes),
    hasAPurse && hint("With no amount, percentage or gift, it shares what the other prizes leave."),
    warnings(setup),
    amounts(setup, id),
    hint("A second prize for the same thing goes to the runner-up."),
    el(".buttons", place > 0 && button("", "Move up", moveUp), button("", "Remove", removeIt)),
  ];
}

/** The id is made once, so a tap that is repeated for want of an answer adds one prize. */
function add() {
  const buttons = Object.entries(KINDS).map(([kind, words]) => {
    const prize = { id: newId(), kind, name: kind === "door" ? "Door prize" : words, share: USUAL_SHARE };
    return button("", words, closing(sending("add_prize", { prize })));
  });
  open("Add a prize", () => el(".actions", buttons));
}

/** @param {SetupView} setup */
function options({ stakes: { one_each, ties, round_to, currency, fees_go } }) {
  /** @param {string} name */
  const saveAs = (name) => (/** @type {unknown} */ value) => send("change_stakes", { [name]: value });
  const units = [...new Set([...ROUND_TO, round_to])].map((unit) => [unit, money(currency, unit)]);
  return [
    choice("At most one prize each", one_each, YES_NO, saveAs("one_each")),
    choice("Tied players", ties, TIES, saveAs("ties")),
    (fees_go !== "cause" || ties === "split") && choice("Round prizes to", round_to, units, saveAs("round_to")),
  ];
}

/** @param {SetupView} setup */
export function prizeList(setup) {
  const rows = setup.stakes.prizes.map(({ id, kind, name, percent }, place) => {
    const about = [KINDS[kind] !== name && KINDS[kind], percent !== null && `${figure(percent)}%`].filter(Boolean);
    const words = el("span", name, about.length > 0 && el("small.soft", about.join(" · ")));
    return button(".row.plain", [words, el("b", worthAt(setup, place))], () =>
      open("Change a prize", () => editor(id)),
    );
  });
  return card(
    "Prizes",
    whatIsShared(setup),
    el("", rows),
    warnings(setup),
    button("", "Add a prize", add),
    el("", options(setup)),
    setup.stakes.ties === "split" && hint("A tie for a gift, or for a prize with no money, is still rolled off."),
  );
}
