// What the host is asked about a list. Those in doubt come first, and the rest can be looked at under the preview.
/** @import { Column, Either, Sorting, Value } from "../views.js" */
/** @import { Draft } from "./list-draft.js" */
import { REPEATABLE_ROLES, ROLE_WORDS } from "../constants.js";
import { count, el } from "../kit.js";
import { card, choice, hint, toggle } from "../phone.js";
import { paged } from "./list-draft.js";

/** @param {boolean} yes */
export const yesOrNo = (yes) => (yes ? "yes" : "no");

/**
 * @param {Draft} draft
 * @param {Sorting} sorting
 */
function sortingCard(draft, { words, values }) {
  /** @param {Value} value */
  function row({ key, words, rows, yes }) {
    const name = words || "(empty)";
    const flip = () => draft.answer({ [key]: yesOrNo(!yes) });
    const tick = toggle(".tick", yes ? "Yes" : "No", yes, flip, { "aria-label": name });
    return el(".row", { key }, el("span", name, el("small.soft", count(rows, "line"))), tick);
  }
  const doubtedFirst = [...values].sort((a, b) => +draft.doubted.has(b.key) - +draft.doubted.has(a.key));
  return el(
    "section.card",
    { key: words },
    el("h2.asked", words),
    hint("Tap any that is wrong."),
    paged(draft, words, doubtedFirst, row),
  );
}

/**
 * @param {Draft} draft
 * @param {Either} either
 */
function eitherCard(draft, { key, words, if_yes, if_no, yes }) {
  /**
   * @param {boolean} answer
   * @param {string} text
   */
  const option = (answer, text) => toggle("", text, answer === yes, () => draft.answer({ [key]: yesOrNo(answer) }));
  return el("section.card", { key }, el("h2.asked", words), el(".actions", option(true, if_yes), option(false, if_no)));
}

/**
 * @param {Draft} draft
 * @param {boolean} inDoubt
 */
export function questions(draft, inDoubt) {
  const { sortings, eithers } = draft.preview;
  for (const { key, sure } of [...eithers, ...sortings.flatMap(({ values }) => values)]) {
    if (!sure) draft.doubted.add(key);
  }
  /** @param {{ key: string }} question */
  const isDoubted = ({ key }) => draft.doubted.has(key);
  return [
    eithers.filter((each) => isDoubted(each) === inDoubt).map((each) => eitherCard(draft, each)),
    sortings.filter(({ values }) => values.some(isDoubted) === inDoubt).map((each) => sortingCard(draft, each)),
  ];
}

/** @param {Draft} draft */
export function columnsCard(draft) {
  const { columns } = draft.preview;
  /** @param {Column} column */
  function box({ key, sheet, role, heading, cells }) {
    /** @param {Column["role"]} chosen */
    function correct(chosen) {
      const rivals = REPEATABLE_ROLES.includes(chosen)
        ? []
        : columns.filter((each) => each.sheet === sheet && each.role === chosen);
      return draft.answer({ ...Object.fromEntries(rivals.map((rival) => [rival.key, ""])), [key]: chosen });
    }
    return choice([heading, el("small.soft.sample", cells.join(", "))], role, ROLE_WORDS, correct);
  }
  const words = "Correct any that is wrong. Only names, birthdays and who has paid are kept.";
  return columns.length > 0 && card("The columns", hint(words), el("", columns.map(box)));
}
