// The host's words for each option in bunco/rules.py. An option without choices is a number.
import { YES_NO, choice, field } from "../phone.js";

const OPTIONS = {
  keep_dice: ["Keep dice that show the target", YES_NO],
  pass_to: ["Pass the dice to the", [["left", "Left"], ["right", "Right"]]],
  first_roller: ["First to roll", [["scorekeeper", "The scorekeeper"], ["birthday", "Birthday near 1 Jan"]]],
  round_ends: ["A round ends", [["head_goal", "At the goal"], ["any_bunco", "On any Bunco"], ["host", "When I ring"]]],
  goal: ["The head table's goal"],
  hub_rings: ["The hub rings by itself", YES_NO],
  after_bell: ["After the bell", [["stop", "Stop at once"], ["finish_turn", "Finish the turn"], ["everyone_rolls", "Everyone gets a turn"]]],
  tie_break: ["Break a tie with", [["die", "One die each"], ["circuit", "One more turn each"]]],
  triple_ends_turn: ["A triple ends the turn", YES_NO],
  wipeout: ["Three ones wipe out the score", YES_NO],
  rotation: ["Who moves", [["circle", "Winners go round"], ["ladder", "Winners up, losers down"], ["climb", "Winners up, losers stay"]]],
  group_size: ["Tables in a group (empty for one group)"],
};

export function houseRules(rules, change) {
  return Object.entries(OPTIONS).map(([name, [words, choices]]) => {
    const save = (value) => change({ [name]: value });
    return choices ? choice(words, rules[name], choices, save) : field(words, rules[name], save, { type: "number", min: 1 });
  });
}
