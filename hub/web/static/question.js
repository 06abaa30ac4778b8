// What a camera table is asking its players, with one button for each answer. The hub gives the words and the outcome.
/** @import { QuestionView, RulingMade, TableView } from "./views.js" */
import { count, dice, el, pair } from "./kit.js";
import { missedThrows } from "./missed-throws.js";
import { attempt, button } from "./phone.js";

/**
 * @param {TableView} table
 * @param {QuestionView} asked
 */
function outcome({ names }, { then }) {
  const teams = then.points.map((points, side) => el("span", `${pair(names, side)}: `, el("b", points)));
  return el("p.outcome", el("small", "That makes it"), teams, then.roller && el("span", `${then.roller} rolls next`));
}

/** @param {TableView | undefined} table */
export function question(table) {
  const asked = table?.question;
  if (!asked) return null;
  /** @param {boolean} yes */
  const answer = (yes) => () => attempt(`/api/table/${table.number}/answer`, { do: "answer", id: asked.id, yes });
  const words = el("p.turn.alarm", { role: "alert" }, asked.words);
  if (asked.lapse) {
    return el("section.card.question", missedThrows(table.number, asked.target, asked.lapse, words, answer(false)));
  }
  return el(
    "section.card.question",
    words,
    asked.dice.length > 0 && dice(asked.dice, asked.target),
    button(asked.slip ? ".main" : "", asked.yes, answer(true)),
    outcome(table, asked),
    button("", asked.no, answer(false)),
  );
}

/**
 * What a yes did, for a sheet's history.
 * @param {RulingMade} change
 */
export function ruling({ moved, struck }) {
  const done = [];
  if (struck) done.push(`${count(struck, "throw")} struck out`);
  if (moved) done.push(`${count(moved, "throw")} given to another player`);
  return `Turns put right: ${done.join(", ")}`;
}
