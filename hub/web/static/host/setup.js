// The game, the money and the board. Every change is saved at once, and is there again next month.
/** @import { ConsoleView, Look, SetupView } from "../views.js" */
import { MAX_LENGTH } from "../constants.js";
import { count, el } from "../kit.js";
import { attempt, button, card, choice, field, hint, numberField, say, sure, toggle } from "../phone.js";
import { houseRules } from "./house-rules.js";
import { send, sending, showCode } from "./hub.js";
import { moneyCard } from "./money-card.js";
import { prizeList } from "./prize-list.js";
import { waitingNight } from "./waiting-night.js";
import { columns } from "./wide.js";

const PRESETS = {
  club: { name: "Club", gist: "Keep your targets, and stop at the bell." },
  charity: { name: "Charity", gist: "Any Bunco ends the round, and fees go to the cause." },
  classic: { name: "Classic", gist: "The head table plays to 21, and everyone finishes her turn." },
};
const UNITS = [
  ["sets", "A number of sets"],
  ["minutes", "A length of time"],
];
const ROUNDS_IN_A_SET = 6;
const USUAL_LENGTH = { sets: 4, minutes: 120 };
const SOUND = [
  [null, "If there is no buzzer"],
  [true, "Always"],
  [false, "Never"],
];

/**
 * What a box does with its new value.
 * @param {string} command
 * @param {string} name
 */
function saveAs(command, name) {
  return (/** @type {unknown} */ value) => send(command, { [name]: value });
}

/** @param {ConsoleView} view */
export function presets(view) {
  const { now, setup } = view;
  const { count: length, unit } = setup.rules.length;
  const howLong = unit === "sets" ? `${count(length, "set")} of six rounds` : count(length, "minute");
  const games = Object.entries(PRESETS).map(([preset, { name }]) => {
    const chosen = setup.preset === preset;
    return toggle("", name, chosen, () => chosen || send("choose_preset", { preset }));
  });
  return [
    el(".buttons", games),
    hint(setup.own_rules ? "With your own house rules." : PRESETS[setup.preset].gist, ` You play for ${howLong}.`),
    (now.phase === "playing" || now.phase === "finishing") && hint("A change of rules applies from the next round."),
    waitingNight(view),
  ];
}

/**
 * Whether the night has been played for that long already.
 * @param {ConsoleView} view
 * @param {number} howMany sets or minutes
 */
function isUsedUp({ now, setup }, howMany) {
  if (!now.played || now.phase === "prizes") return false;
  const { unit, count: planned } = setup.rules.length;
  return unit === "sets" ? howMany * ROUNDS_IN_A_SET <= now.round : howMany <= planned - (now.minutes_left ?? 0);
}

/** @param {ConsoleView} view */
function length(view) {
  const { unit, count: howMany } = view.setup.rules.length;
  /** @param {"sets" | "minutes"} chosen */
  const setUnit = (chosen) => send("change_rules", { length: { unit: chosen, count: USUAL_LENGTH[chosen] } });
  /** @param {number} typed */
  const setCount = (typed) => send("change_rules", { length: { unit, count: typed } });
  /** @param {string} text */
  const harm = (text) => Number(text) > 0 && isUsedUp(view, Number(text)) && "That makes this the last round.";
  const limits = { min: 1, max: MAX_LENGTH, required: true, harm };
  return [
    choice("We play for", unit, UNITS, setUnit),
    numberField(unit === "sets" ? "Sets of six rounds" : "Minutes", howMany, setCount, limits),
  ];
}

/** @param {SetupView} setup */
async function backToTheUsualRules({ preset, rules }) {
  if (!(await send("usual_rules"))) return;
  const { length: _untouched, ...ours } = rules;
  say(`The usual ${PRESETS[preset].name} rules are set.`, { undo: sending("change_rules", ours) });
}

/** @param {ConsoleView} view */
function game(view) {
  const { rules, own_rules } = view.setup;
  const ourRules = el(
    "details",
    el("summary", "House rules"),
    houseRules(rules, (/** @type {object} */ changes) => send("change_rules", changes)),
    own_rules && button("", "Back to the usual rules", () => backToTheUsualRules(view.setup)),
  );
  return card("The game", presets(view), el("", length(view), ourRules));
}

/** @param {Look} look */
function board(look) {
  const boxes = [
    field("Tonight's name", look.title, saveAs("change_look", "title"), { placeholder: "Bunco night" }),
    choice("Sound the bell on the TV", look.sound, SOUND, saveAs("change_look", "sound")),
  ];
  return card("The board", el("", boxes), el("a.button", { href: "/" }, "See the board"));
}

function otherPhones() {
  const addHost = () =>
    showCode("host", "A second host", "This lets one more phone do all that yours can. It works once.");
  const warning = "Every other phone is signed out, and printed table signs stop working.";
  const renew = () => sure("Change all codes?", warning, "Change them", () => attempt("/api/renew-codes", {}));
  return card(
    "Other phones",
    el(".buttons", button("", "Add a second host", addHost), button("", "Change all codes", renew)),
  );
}

/** @param {ConsoleView} view */
export function setup(view) {
  return columns([game(view), moneyCard(view.setup)], prizeList(view.setup), [board(view.setup.look), otherPhones()]);
}
