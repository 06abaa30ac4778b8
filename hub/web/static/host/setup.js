// The game, the money and the prizes. Every change is saved at once, and is there again next month.
import { MAX_CURRENCY_LETTERS, MAX_LENGTH, MAX_MONEY } from "../constants.js";
import { count, el } from "../kit.js";
import { YES_NO, attempt, button, card, choice, close, closing, field, hint, numberField, open, say, sure, toggle } from "../phone.js";
import { worthOf } from "../prize.js";
import { houseRules } from "./house-rules.js";
import { hub, send, showCode } from "./hub.js";

const PRESETS = {
  club: ["Club", "Keep your targets, and stop at the bell."],
  charity: ["Charity", "Any Bunco ends the round, and fees go to the cause."],
  classic: ["Classic", "The head table plays to 21, and everyone finishes her turn."],
};
const KINDS = {
  wins: "Most wins", buncos: "Most Buncos", losses: "Most losses", booby: "Fewest wins", clothespin: "Holds the clothespin",
  points: "Most points", triples: "Most triples", wipeouts: "Most wipeouts", first_bunco: "First Bunco", door: "Door-prize draw",
};
const MONEY = { max: MAX_MONEY };

export function presets({ now, setup }) {
  const { count: length, unit } = setup.rules.length;
  return [
    el(".buttons", Object.entries(PRESETS).map(([name, [words]]) => toggle("", words, setup.preset === name, () => setup.preset !== name && send("choose_preset", { preset: name })))),
    hint(setup.own_rules ? "With your own house rules." : PRESETS[setup.preset][1], ` You play for ${unit === "sets" ? count(length, "set") + " of six rounds" : count(length, "minute")}.`),
    (now.phase === "playing" || now.phase === "finishing") && hint("A change of rules applies from the next round."),
  ];
}

const savePrizes = (prizes) => send("change_stakes", { prizes });

function editPrize(at) {
  let prizes = hub.view.setup.stakes.prizes;
  const change = (changes) => savePrizes((prizes = prizes.map((prize, index) => (index === at ? { ...prize, ...changes } : prize))));
  const moved = () => [...prizes.slice(0, at - 1), prizes[at], prizes[at - 1], ...prizes.slice(at + 1)];
  async function remove() {
    const done = await savePrizes(prizes.filter((_, index) => index !== at));
    if (done) say(`${prizes[at].name} is removed.`, { undo: () => savePrizes(prizes) });
    return done;
  }
  open("Change a prize", () => {
    const { stakes, worths } = hub.view.setup, prize = stakes.prizes[at];
    return prize && [
      el("",
        field("Name", prize.name, (name) => change({ name }), { required: true }),
        choice("Goes to", prize.kind, Object.entries(KINDS), (kind) => change({ kind })),
        numberField(`Amount in ${stakes.currency}`, prize.amount, (amount) => change({ amount }), { ...MONEY, placeholder: worths[at] }),
        field("Or a gift", prize.gift, (gift) => change({ gift }), { placeholder: "A bottle of wine" })),
      hint("With no amount or gift, it gets a share of the kitty. A second prize for the same thing goes to the runner-up."),
      el(".buttons", at > 0 && button("", "Move up", closing(() => savePrizes(moved()))),
        button("", "Remove", closing(remove))),
    ];
  });
}

function addPrize() {
  const add = (kind, name) => async () => (await savePrizes([...hub.view.setup.stakes.prizes, { kind, name, share: 10 }])) && close();
  open("Add a prize", () => el(".actions", Object.entries(KINDS).map(([kind, words]) => button("", words, add(kind, kind === "door" ? "Door prize" : words)))));
}

function prizes({ stakes, worths }) {
  const row = (prize, at) => button(".row.plain", [el("span", prize.name, KINDS[prize.kind] !== prize.name && el("small.soft", KINDS[prize.kind])),
    el("b", worthOf({ gift: prize.gift, worth: { currency: stakes.currency, amount: worths[at] } }))], () => editPrize(at));
  return card("Prizes", el("", stakes.prizes.map(row),
    choice("At most one prize each", stakes.one_each, YES_NO, (one_each) => send("change_stakes", { one_each }))), button("", "Add a prize", addPrize));
}

function fees({ stakes }) {
  const amount = (words, name) => numberField(words, stakes[name], (value) => send("change_stakes", { [name]: value ?? 0 }), MONEY);
  return card("Money", el("",
    amount("Each player pays", "fee"),
    choice("The fees go to", stakes.fees_go, [["kitty", "Next month's prizes"], ["cause", "A good cause"]], (fees_go) => send("change_stakes", { fees_go })),
    stakes.fees_go === "kitty" ? amount("Kitty from last month", "carried_in") : [amount("Other donations", "donations"), amount("Our goal", "goal")],
    field("Currency sign", stakes.currency, (currency) => send("change_stakes", { currency: currency ?? "" }), { maxLength: MAX_CURRENCY_LETTERS, class: "short" })));
}

export function setup(view) {
  const { rules, look, preset, own_rules } = view.setup, length = (changes) => send("change_rules", { length: { ...rules.length, ...changes } });
  const usual = async () => (await send("choose_preset", { preset })) && say(`The usual ${PRESETS[preset][0]} rules are set.`, { undo: () => send("change_rules", rules) });
  const renew = () => attempt("/api/renew-codes", {});
  return [
    card("The game", presets(view), el("",
      choice("We play for", rules.length.unit, [["sets", "A number of sets"], ["minutes", "A length of time"]], (unit) => length({ unit, count: unit === "sets" ? 4 : 120 })),
      numberField(rules.length.unit === "sets" ? "Sets of six rounds" : "Minutes", rules.length.count, (count) => length({ count }), { min: 1, max: MAX_LENGTH, required: true }),
      el("details", el("summary", "House rules"), houseRules(rules, (changes) => send("change_rules", changes)),
        own_rules && button("", "Back to the usual rules", usual)))),
    fees(view.setup), prizes(view.setup),
    card("The board", el("",
      field("Tonight's name", look.title, (title) => send("change_look", { title }), { placeholder: "Bunco night" }),
      choice("Sound the bell on the TV", look.sound, [[null, "If there is no buzzer"], [true, "Always"], [false, "Never"]], (sound) => send("change_look", { sound }))),
      el("a.button", { href: "/" }, "See the board")),
    card("Other phones", el(".buttons",
      button("", "Add a second host", () => showCode("host", "A second host", "This lets one more phone do all that yours can. It works once.")),
      button("", "Change all codes", () => sure("Change all codes?", "Every other phone is signed out, and printed table signs stop working.", "Change them", renew)))),
  ];
}
