// The host's words for each option in bunco/rules.py. An option without choices is a number.
import { el } from "./kit.js";

const YES_NO = [[false, "No"], [true, "Yes"]];
const OPTIONS = {
  keep_dice: ["Keep dice that show the target", YES_NO],
  pass_to: ["Pass the dice to the", [["left", "Left"], ["right", "Right"]]],
  first_roller: ["First to roll", [["scorekeeper", "The scorekeeper"], ["birthday", "Birthday nearest 1 January"]]],
  round_ends: ["A round ends", [["head_goal", "At the head table's goal"], ["any_bunco", "On any Bunco"], ["host", "When I ring"]]],
  goal: ["The head table's goal"],
  hub_rings: ["The hub rings by itself", YES_NO],
  after_bell: ["After the bell", [["stop", "Stop at once"], ["finish_turn", "Finish the turn"], ["everyone_rolls", "Everyone gets a turn"]]],
  tie_break: ["Break a tie with", [["die", "One die each"], ["circuit", "One more turn each"]]],
  triple_ends_turn: ["A triple ends the turn", YES_NO],
  wipeout: ["Three ones wipe out the score", YES_NO],
  rotation: ["Who moves", [["circle", "Winners go round"], ["ladder", "Winners up, losers down"], ["climb", "Winners up, losers stay"]]],
  group_size: ["Tables in a group (empty for one group)"],
};

function control(value, choices, changed) {
  if (!choices) {
    return el("input", { type: "number", min: 1, value, onchange: ({ target }) => changed(target.value ? +target.value : null) });
  }
  const options = choices.map(([choice, words]) => el("option", { selected: choice === value }, words));
  return el("select", { onchange: ({ target }) => changed(choices[target.selectedIndex][0]) }, options);
}

export function houseRules(rules, choose) {
  const length = (part) => (value) => choose({ ...rules, length: { ...rules.length, [part]: value } });
  const unit = control(rules.length.unit, [["sets", "sets of six rounds"], ["minutes", "minutes"]], length("unit"));
  unit.ariaLabel = "Sets or minutes";
  return [
    el("label.row", el("span", "Play for"), control(rules.length.count, null, length("count")), unit),
    ...Object.entries(OPTIONS).map(([name, [words, choices]]) =>
      el("label.row", el("span", words), control(rules[name], choices, (value) => choose({ ...rules, [name]: value })))),
  ];
}
