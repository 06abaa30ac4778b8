// The words for each option in bunco/rules.py: on the set-up page, with its choices or its limits, and in print.
import { MAX_GOAL, MAX_TABLES } from "../constants.js";
import { YES_NO, choice, numberField } from "../phone.js";

const OPTIONS = {
  keep_dice: ["Keep dice that show the target", YES_NO],
  pass_to: ["Pass the dice to the", [["left", "Left"], ["right", "Right"]]],
  first_roller: ["First to roll", [["scorekeeper", "The scorekeeper"], ["birthday", "Birthday near 1 Jan"]]],
  round_ends: ["A round ends", [["head_goal", "At the goal"], ["any_bunco", "On any Bunco"], ["host", "When I ring"]]],
  goal: ["The head table's goal", { min: 1, max: MAX_GOAL, required: true }],
  hub_rings: ["The hub rings by itself", YES_NO],
  after_bell: ["After the bell", [["stop", "Stop at once"], ["finish_turn", "Finish the turn"], ["everyone_rolls", "Everyone gets a turn"]]],
  tie_break: ["Break a tie with", [["die", "One die each"], ["circuit", "One more turn each"]]],
  triple_ends_turn: ["A triple ends the turn", YES_NO],
  wipeout: ["Three ones wipe out the score", YES_NO],
  rotation: ["Who moves", [["circle", "Winners go round"], ["ladder", "Winners up, losers down"], ["climb", "Winners up, losers stay"]]],
  group_size: ["Tables in a group (empty for one group)", { min: 2, max: MAX_TABLES }],
};

export function houseRules(rules, change) {
  return Object.entries(OPTIONS).map(([name, [words, choices]]) => {
    const save = (value) => change({ [name]: value });
    return Array.isArray(choices) ? choice(words, rules[name], choices, save) : numberField(words, rules[name], save, choices);
  });
}

export function reminders(rules) {
  return [
    `Each target: 1 point. Three targets in one throw: Bunco, 21. Three of another number: 5${rules.triple_ends_turn ? ", and your turn ends" : ""}.`,
    rules.wipeout && "Three ones, when they are not the target, wipe out your team's points.",
    `Roll until you score nothing${rules.keep_dice ? ", keeping each die that shows the target" : ""}. Pass to the ${rules.pass_to}.`,
    `${rules.first_roller === "birthday" ? "The birthday nearest 1 January" : "Seat 1"} rolls first. ${{ head_goal: `The head table rings at ${rules.goal}`, any_bunco: "Any Bunco rings the bell", host: "The host rings the bell" }[rules.round_ends]}.`,
    `At the bell, ${{ stop: "stop at once", finish_turn: "finish your turn", everyone_rolls: "play on until everyone has had a turn" }[rules.after_bell]}. A tie: ${rules.tie_break === "die" ? "each team throws one die" : "everyone takes one more turn"}.`,
  ].filter(Boolean);
}
