// The list of prizes in Set-up. It keeps no copy of a prize: each change names one, and the hub does the rest.
/** @import { Prize, SetupView } from "../views.js" */
import { MAX_MONEY } from "../constants.js";
import { el } from "../kit.js";
import { button, card, choice, closing, field, hint, newId, numberField, open, say, YES_NO } from "../phone.js";
import { worthOf } from "../prize.js";
import { hub, send, sending } from "./hub.js";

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
  const { stakes, worths } = hub.view.setup;
  const place = stakes.prizes.findIndex((prize) => prize.id === id);
  const prize = stakes.prizes[place];
  if (!prize) return hint("This prize has been removed.");
  /** @param {keyof Prize} name */
  const saveAs = (name) => (/** @type {unknown} */ value) => send("change_prize", { id, [name]: value });
  const amounts = { max: MAX_MONEY, placeholder: String(worths[place]) };
  const moveUp = closing(sending("move_prize", { id, place: place - 1 }));
  const removeIt = closing(() => remove(prize, place));
  const boxes = [
    field("Name", prize.name, saveAs("name"), { required: true }),
    choice("Goes to", prize.kind, Object.entries(KINDS), saveAs("kind")),
    numberField(`Amount in ${stakes.currency}`, prize.amount, saveAs("amount"), amounts),
    field("Or a gift", prize.gift, saveAs("gift"), { placeholder: "A bottle of wine" }),
  ];
  return [
    el("", boxes),
    hint(
      "With no amount or gift, it gets a share of the kitty. A second prize for the same thing goes to the runner-up.",
    ),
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
export function prizeList({ stakes, worths }) {
  const rows = stakes.prizes.map(({ id, kind, name, gift }, place) => {
    const words = el("span", name, KINDS[kind] !== name && el("small.soft", KINDS[kind]));
    const worth = el("b", worthOf({ gift, worth: { currency: stakes.currency, amount: worths[place] } }));
    return button(".row.plain", [words, worth], () => open("Change a prize", () => editor(id)));
  });
  /** @param {boolean} one_each */
  const setOneEach = (one_each) => send("change_stakes", { one_each });
  const oneEach = choice("At most one prize each", stakes.one_each, YES_NO, setOneEach);
  return card("Prizes", el("", rows, oneEach), button("", "Add a prize", add));
}
