// One prize during the ceremony: its winner, what the host must know about it, and each act that changes it.
/** @import { ConsoleView, PrizeNote, PrizeView } from "../views.js" */
import { count, el, listed } from "../kit.js";
import { button, hint } from "../phone.js";
import { whoGetsWhat, worthOf } from "../prize.js";
import { askForHolder, chooseHolder } from "./holders.js";
import { sending } from "./hub.js";

const MOST_LISTED = 4;

/** @param {PrizeView} prize */
const endOf = ({ kind }) => (kind === "clothespin" || kind === "first_bunco" ? kind : null);

/**
 * @param {PrizeView} prize
 * @param {Pick<PrizeNote, "gaps" | "cards_without">} note
 */
function whatIsMissing({ kind }, { gaps, cards_without: cards }) {
  if (cards.length)
    return `No ${kind} were typed for ${cards.length > MOST_LISTED ? count(cards.length, "card") : listed(cards)}.`;
  if (gaps.length > MOST_LISTED) return `${gaps.length} tables did not record their ${kind}.`;
  const tables = `Table${gaps.length > 1 ? "s" : ""} ${listed(gaps.map(({ number }) => number))}`;
  const rounds = [...new Set(gaps.flatMap((gap) => gap.rounds))].sort((a, b) => a - b);
  const few = `round${rounds.length > 1 ? "s" : ""} ${listed(rounds)}`;
  return `${tables} did not record ${kind} in ${rounds.length > MOST_LISTED ? count(rounds.length, "round") : few}.`;
}

/** @param {Pick<PrizeNote, "cards_without">} note */
const theOthers = ({ cards_without }) => `the other ${cards_without.length ? "cards" : "tables"}' figures`;

/**
 * @param {PrizeView} prize
 * @param {boolean | null} agreed
 */
const agreeing = ({ key }, agreed) => sending("agree_to_figures", { prize: key, answer: agreed });

/**
 * What must be answered before a prize is given.
 * @param {ConsoleView} view
 * @param {PrizeView} prize
 */
export function prizeQuestion(view, prize) {
  const end = endOf(prize);
  if (end) return askForHolder(view, end);
  const note = view.prize_notes.by_prize[prize.key];
  return [
    el("p", el("b", `Go by ${theOthers(note)}?`)),
    hint(whatIsMissing(prize, note)),
    el(
      ".actions",
      button("", "Yes, go by them", agreeing(prize, true)),
      button("", "No, nobody wins it", agreeing(prize, false)),
    ),
  ];
}

/**
 * @param {PrizeView} prize
 * @param {PrizeNote} note
 */
function missingFigures(prize, { agreed, question, ...missing }) {
  if (!prize.incomplete || question) return null;
  const outcome = agreed ? `It goes by ${theOthers(missing)}.` : "So nobody wins it.";
  return [
    hint(`${whatIsMissing(prize, missing)} ${outcome}`),
    agreed !== null && button("", "Change my answer", agreeing(prize, null)),
  ];
}

/**
 * @param {PrizeView} prize
 * @param {PrizeNote} note
 */
function disagreement({ key, winner }, { instead, tie }) {
  const stays = winner ? `It stays with ${winner} unless you change it.` : "";
  if (instead) {
    const give = sending("give_prize", { prize: key, player: instead.id, split_with: instead.split_with });
    const whom = instead.name ?? "nobody";
    return [el("p.warning", `This prize would now go to ${whom}. ${stays}`), button("", `Give it to ${whom}`, give)];
  }
  if (!tie) return null;
  const tied = tie.names.length > MOST_LISTED ? `${tie.names.length} players` : listed(tie.names);
  const call = sending("call_roll_off", { prize: key, on: !tie.called });
  return [
    el("p.warning", `${tied} are now tied for this prize. ${stays}`),
    button("", tie.called ? "Stop the roll-off" : "Roll it off", call),
  ];
}

/**
 * @param {PrizeView} prize
 * @param {PrizeNote} note
 */
function acts(prize, { before, changes, question }) {
  const { key, kind, id, shown } = prize;
  const end = endOf(prize);
  const undo = sending("take_back_winner", { prize: key, changes });
  return el(
    ".buttons.quiet",
    kind === "door" &&
      shown &&
      id !== null &&
      button("", "Draw again", sending("draw_again", { prize: key, player: id })),
    end &&
      !question &&
      button("", end === "clothespin" ? "Say who holds it" : "Say who rolled it", () => chooseHolder(end)),
    before && button("", `Undo: back to ${before.name ?? "nobody"}`, undo),
  );
}

/**
 * It is said once, under the best of the tied places.
 * @param {PrizeView} prize
 */
function howItIsSplit({ key, split }) {
  if (!split) return null;
  return hint(
    split.best === key ? `They are tied, and split ${split.name}: ${whoGetsWhat(split)}.` : "Split, as above.",
  );
}

/** @param {PrizeView} prize */
function title({ name, winner, shown, settled }) {
  if (!settled) return name;
  return [el("b", winner ?? "Nobody"), el("small.soft", shown ? name : `${name} · still a secret`)];
}

/**
 * @param {ConsoleView} view
 * @param {PrizeView} prize
 * @param {boolean} askedAbove whether its question is at the top of the page already
 */
export function prizeRow(view, prize, askedAbove) {
  const note = view.prize_notes.by_prize[prize.key];
  return el(
    ".prize",
    { key: prize.key, role: "group", "aria-label": prize.name },
    el(".row", el("span", title(prize)), el("b.gold", worthOf(prize))),
    howItIsSplit(prize),
    note.question && !askedAbove && prizeQuestion(view, prize),
    missingFigures(prize, note),
    disagreement(prize, note),
    acts(prize, note),
  );
}
