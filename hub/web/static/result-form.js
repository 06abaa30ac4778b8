// Typing a table's result, or only its Buncos. Everyone who has played there in the round has a row.
/** @import { Result, SideCountView, TableView } from "./views.js" */
import { MAX_POINTS } from "./constants.js";
import { el, pair, TEAMS } from "./kit.js";
import { button, closing, open, say, then, toggle, wholeNumber } from "./phone.js";
import { turnOf } from "./seats.js";

/** @typedef {Pick<TableView, "names" | "buncos" | "leavers" | "side_counts">} Sitters */
/** @typedef {Sitters & { result: Result | null }} Table */
/** @typedef {"buncos" | SideCountView["kind"]} Kind */
/** @typedef {{ seats: number[], leavers: number[][] }} Counts each leaver's is her id and her count */

const PARTNERS_TOGETHER = [1, 3, 2, 4];

/** The word for one roll of each kind. */
export const ONE = { buncos: "Bunco", triples: "triple", wipeouts: "wipeout" };

/**
 * @param {Sitters} table
 * @param {Kind} kind
 * @returns {Counts}
 */
function known(table, kind) {
  const { seats, leavers } = table.side_counts.find((each) => each.kind === kind) ?? {
    seats: table.buncos,
    leavers: table.leavers.map(({ id, buncos }) => [id, buncos]),
  };
  return { seats, leavers };
}

/** @param {Counts} counts */
const total = ({ seats, leavers }) => [...seats, ...leavers.map(([, rolled]) => rolled)].reduce((a, b) => a + b);

/** What has been changed on the form. All else is read from the table as it stands, which another phone may change. */
export class Rolls {
  constructor() {
    /** @type {Map<string, number>} */
    this.changed = new Map();
  }

  /**
   * @param {Sitters} table
   * @param {Kind} kind
   * @returns {Counts}
   */
  counts(table, kind) {
    const { seats, leavers } = known(table, kind);
    return {
      seats: seats.map((rolled, at) => this.changed.get(`${kind} of seat ${at + 1}`) ?? rolled),
      leavers: leavers.map(([id, rolled]) => [id, this.changed.get(`${kind} of leaver ${id}`) ?? rolled]),
    };
  }

  /**
   * @param {Sitters} table
   * @param {Kind} kind
   */
  total(table, kind) {
    return total(this.counts(table, kind));
  }

  /**
   * @param {Sitters} table
   * @param {Kind} kind
   */
  differFrom(table, kind) {
    return JSON.stringify(this.counts(table, kind)) !== JSON.stringify(known(table, kind));
  }

  /**
   * The triples and wipeouts to save. Where there are no throws to go by, rows that were left at 0 say "none".
   * @param {Sitters} table
   */
  sideCounts(table) {
    const typed = table.side_counts.filter(({ kind, by_the_sheet }) => !by_the_sheet || this.differFrom(table, kind));
    return Object.fromEntries(typed.map(({ kind }) => [kind, this.counts(table, kind)]));
  }

  /**
   * Triples and wipeouts are folded away, so that the winners stay within reach.
   * @param {Sitters} table
   */
  sections(table) {
    const folded = table.side_counts.map(({ kind }) => {
      const rolled = this.total(table, kind);
      const summary = el("summary", `Any ${kind}?`, rolled > 0 && el("b.gold", ` ${rolled}`));
      return el("details", { key: kind }, summary, this.rows(table, kind));
    });
    return [el("h3", "Any Buncos?"), this.rows(table, "buncos"), folded];
  }

  /**
   * @param {Sitters} table
   * @param {Kind} kind
   */
  rows(table, kind) {
    const { seats, leavers } = this.counts(table, kind);
    const shown = PARTNERS_TOGETHER.filter((seat) => table.names[seat - 1] !== null || seats[seat - 1] > 0);
    return el(
      "",
      shown.map((seat) => this.row(kind, `seat ${seat}`, turnOf(table.names, seat), seats[seat - 1])),
      table.leavers.map(({ id, name }, at) => this.row(kind, `leaver ${id}`, name, leavers[at][1], "has left")),
    );
  }

  /**
   * @param {Kind} kind
   * @param {string} key
   * @param {string} name
   * @param {number} rolled
   * @param {string} [note]
   */
  row(kind, key, name, rolled, note) {
    /** @type {(by: number, sign: string, words: string) => unknown} */
    const step = (by, sign, words) => {
      const more = { "aria-label": `One ${words} for ${name}`, disabled: rolled + by < 0 };
      const change = then(() => this.changed.set(`${kind} of ${key}`, rolled + by));
      return button(".round.repeats", sign, change, more);
    };
    const who = el("span", name, note && el("small.soft", note));
    const [fewer, more] = [step(-1, "−", `${ONE[kind]} fewer`), step(1, "+", `more ${ONE[kind]}`)];
    return el(".row", { key }, who, fewer, el("output", rolled), more);
  }
}

/**
 * All but the winners is optional, and tapping them saves.
 * @param {string} title
 * @param {() => Table} asItStands
 * @param {(result: object | null) => unknown} save
 */
export function askForResult(title, asItStands, save) {
  const rolls = new Rolls();
  /** @type {Map<number, string>} */
  const typedPoints = new Map();
  /** @type {(table: Table, side: number) => string} */
  const pointsOf = ({ result }, side) => typedPoints.get(side) ?? `${result?.points?.[side] ?? ""}`;

  /** @type {(table: Table, winner: string) => number[] | null} */
  function points(table, winner) {
    const figures = [pointsOf(table, 0), pointsOf(table, 1)];
    const areTheOtherWinners = table.result?.winner !== winner && typedPoints.size === 0;
    if (areTheOtherWinners || !figures.some(Boolean)) return null;
    return figures.map((text) => wholeNumber(text || "0", 0, MAX_POINTS));
  }

  /** @param {string} winner */
  function won(winner) {
    const table = asItStands();
    const { seats, leavers } = rolls.counts(table, "buncos");
    const typedBuncos = table.result?.buncos || rolls.differFrom(table, "buncos") ? { buncos: seats, leavers } : {};
    try {
      return save({
        ...table.result,
        winner,
        points: points(table, winner),
        ...typedBuncos,
        ...rolls.sideCounts(table),
      });
    } catch (error) {
      return say(/** @type {Error} */ (error).message, { error: true });
    }
  }

  /** @type {(table: Table, side: number) => unknown} */
  function pointsBox(table, side) {
    /** @param {{ target: HTMLInputElement }} event */
    const onInput = ({ target }) => typedPoints.set(side, target.value);
    const box = el("input.short", { inputMode: "numeric", value: pointsOf(table, side), onInput });
    return el("label.row", el("span", pair(table.names, side)), box);
  }

  open(title, () => {
    const table = asItStands();
    const winners = TEAMS.map((team, side) => {
      const saveAndClose = closing(() => won(team));
      return toggle(`.winners.${team}`, pair(table.names, side), table.result?.winner === team, saveAndClose);
    });
    const takeBack = closing(() => save(null));
    return [
      rolls.sections(table),
      el("details", el("summary", "Points, if you know them"), pointsBox(table, 0), pointsBox(table, 1)),
      el("h3", "Who won? Tap them to save."),
      winners,
      table.result && button("", "Take the typed result back", takeBack),
    ];
  });
}

/**
 * For a round that nobody wins.
 * @param {string} title
 * @param {() => Sitters} asItStands
 * @param {(typed: object) => unknown} save
 */
export function askForBuncos(title, asItStands, save) {
  const rolls = new Rolls();
  const saveAndClose = closing(() =>
    save({ counts: rolls.counts(asItStands(), "buncos"), ...rolls.sideCounts(asItStands()) }),
  );
  open(title, () => [rolls.sections(asItStands()), button(".main", "Save", saveAndClose)]);
}
