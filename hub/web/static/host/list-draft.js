// The list that is being previewed, and all that the host has said about it. The hub reads it afresh after each word.
/** @import { ImportPreview } from "../views.js" */
import { el, redraw } from "../kit.js";
import { askingBeforeMoves } from "../moves.js";
import { attempt, button } from "../phone.js";

/**
 * @typedef {object} Choices
 * @property {Record<string, string>} answers
 * @property {Record<string, string[] | null>} mends
 * @property {boolean} [typed]
 * @property {boolean} [correcting]
 */

/**
 * @param {Blob} file
 * @param {Choices} choices
 * @returns {[string, Blob]}
 */
function request(file, choices, more = "") {
  const words = new Blob([JSON.stringify(choices)]);
  return [`/api/guest-list?choices=${words.size}${more}`, new Blob([words, file])];
}

export class Draft {
  /**
   * @param {Blob} file
   * @param {Choices} choices
   * @param {ImportPreview} preview
   */
  constructor(file, choices, preview) {
    this.file = file;
    this.choices = choices;
    this.preview = preview;
    /** Where she came from, and what to do once it is added. */
    this.from = { place: "event", done: () => {} };
    /** How many rows of each long card she has asked for. @type {Record<string, number>} */
    this.shown = {};
    /** The questions that were in doubt. They stay in place when she answers them. @type {Set<string>} */
    this.doubted = new Set();
    this.search = "";
    this.waiting = 0;
    /** @type {Promise<unknown>} */
    this.turn = Promise.resolve();
  }

  /**
   * Nothing, if the hub cannot read it.
   * @param {Blob} file
   * @param {Partial<Choices>} [given]
   */
  static async of(file, given) {
    const choices = { answers: {}, mends: {}, ...given };
    const preview = await attempt(...request(file, choices));
    return preview ? new Draft(file, choices, preview) : null;
  }

  /** @param {Record<string, string>} answers */
  answer(answers) {
    return this.revise({ answers, mends: {} });
  }

  /** @param {Record<string, string[] | null>} mends */
  mend(mends) {
    return this.revise({ answers: {}, mends });
  }

  /**
   * Quick taps take turns, and a choice is kept only if the hub accepts it.
   * @param {Choices} more
   */
  revise({ answers, mends }) {
    this.waiting += 1;
    redraw();
    this.turn = this.turn.then(async () => {
      const before = this.choices;
      const choices = { ...before, answers: { ...before.answers, ...answers }, mends: { ...before.mends, ...mends } };
      const preview = await attempt(...request(this.file, choices));
      if (preview) Object.assign(this, { choices, preview });
      this.waiting -= 1;
      redraw();
      return preview;
    });
    return this.turn;
  }

  /** What was done, or nothing. */
  async add() {
    await this.turn;
    const done = await askingBeforeMoves((agreed) =>
      request(this.file, this.choices, agreed ? `&add=true&agreed=${agreed}` : "&add=true"),
    );
    return /** @type {ImportPreview | undefined} */ (done);
  }
}

const FIRST_ROWS = 8;
const MORE_ROWS = 50;

/**
 * As many of a long card's rows as she has asked for, and how to ask for more.
 * @template Row
 * @param {Draft} draft
 * @param {string} name
 * @param {Row[]} rows
 * @param {(row: Row) => unknown} draw
 */
export function paged(draft, name, rows, draw) {
  const shown = draft.shown[name] ?? FIRST_ROWS;
  const showMore = () => {
    draft.shown[name] = shown + MORE_ROWS;
    redraw();
  };
  const hidden = rows.length - shown;
  return [el("", rows.slice(0, shown).map(draw)), hidden > 0 && button("", `Show more (${hidden} left)`, showMore)];
}
