// What a list would change, kind by kind.
/** @import { ChangeView } from "../views.js" */
/** @import { Draft } from "./list-draft.js" */
import { el } from "../kit.js";
import { card, hint, toggle } from "../phone.js";
import { paged } from "./list-draft.js";
import { yesOrNo } from "./list-questions.js";

/** @type {Record<ChangeView["kind"], { title: string, words?: string, overrule?: string }>} */
const KINDS = {
  kept: {
    title: "Kept, although the list drops them",
    words: "Nobody who has come, or was ticked as paid, is taken off unless you say so.",
    overrule: "Take off",
  },
  refunded: { title: "Refunded or not coming", words: "They no longer count as coming or paid.", overrule: "Keep" },
  gone: { title: "Gone from the list", words: "They no longer count as coming or paid.", overrule: "Keep" },
  renamed: { title: "Renamed" },
  paid: { title: "Newly paid" },
  unpaid: { title: "No longer paid" },
  member: { title: "Known to your club" },
  unseated: {
    title: "Not seated until they check in",
    words: "These members had seats only because they came last time.",
    overrule: "Is here",
  },
  removed: { title: "Still removed", words: "You took them off the list, so they stay off.", overrule: "Put back" },
  new: { title: "New" },
};

export const ALL_KINDS = /** @type {ChangeView["kind"][]} */ (Object.keys(KINDS));

/**
 * @param {Draft} draft
 * @param {ChangeView["kind"]} kind
 */
export const ofKind = (draft, kind) => draft.preview.changes.filter((change) => change.kind === kind);

/** Such as "Renamed: 3", for each kind but the new. @param {Draft} draft */
export function tallies(draft) {
  return ALL_KINDS.filter((kind) => kind !== "new").map((kind) => {
    const { length } = ofKind(draft, kind).filter((change) => !change.overruled);
    return length > 0 && el(".tally", el("span", KINDS[kind].title), el("b", length));
  });
}

/**
 * @param {Draft} draft
 * @param {ChangeView["kind"]} kind
 */
export function changesCard(draft, kind) {
  const { title, words, overrule } = KINDS[kind];
  /** @param {ChangeView} change */
  function row({ name, detail, key, overruled }) {
    const flip = () => draft.answer({ [key]: yesOrNo(!overruled) });
    const tick = key && toggle(".tick.wide", overrule, overruled, flip, { "aria-label": `${overrule}: ${name}` });
    return el(".row", el("span", name, detail && el("small.soft", detail)), tick);
  }
  const changes = ofKind(draft, kind);
  return changes.length > 0 && card(title, words && hint(words), paged(draft, kind, changes, row));
}
