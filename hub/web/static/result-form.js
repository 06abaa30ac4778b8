// Typing a table's result, or only its Buncos. Everyone who has played there in the round has a row.
/** @import { Result, TableView } from "./views.js" */
import { MAX_POINTS } from "./constants.js";
import { el, pair, TEAMS } from "./kit.js";
import { button, closing, open, say, then, toggle, wholeNumber } from "./phone.js";
import { turnOf } from "./seats.js";

/** @typedef {Pick<TableView, "names" | "buncos" | "leavers">} Sitters */
/** @typedef {Sitters & { result: Result | null }} Table */

const PARTNERS_TOGETHER = [1, 3, 2, 4];

/** What has been changed on the form. All else is read from the table as it stands, which another phone may change. */
class Buncos {
  constructor() {
    /** @type {Map<string, number>} */
    this.changed = new Map();
  }

  /** @param {Sitters} table */
  counts({ buncos, leavers }) {
    return {
      seats: buncos.map((known, at) => this.changed.get(`seat ${at + 1}`) ?? known),
      leavers: leavers.map(({ id, buncos: known }) => [id, this.changed.get(`leaver ${id}`) ?? known]),
    };
  }

  /** @param {Sitters} table */
  differFrom(table) {
    return JSON.stringify(this.counts(table)) !== JSON.stringify(new Buncos().counts(table));
  }

  /** @param {Sitters} table */
  rows(table) {
    const { seats, leavers } = this.counts(table);
    const shown = PARTNERS_TOGETHER.filter((seat) => table.names[seat - 1] !== null || seats[seat - 1] > 0);
    return el(
      "",
      shown.map((seat) => this.row(`seat ${seat}`, turnOf(table.names, seat), seats[seat - 1])),
      table.leavers.map(({ id, name }, at) => this.row(`leaver ${id}`, name, leavers[at][1], "has left")),
    );
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {number} rolled
   * @param {string} [note]
   */
  row(key, name, rolled, note) {
    /** @type {(by: number, sign: string, words: string) => unknown} */
    const step = (by, sign, words) => {
      const more = { "aria-label": `One ${words} for ${name}`, disabled: rolled + by < 0 };
      const change = then(() => this.changed.set(key, rolled + by));
      return button(".round.repeats", sign, change, more);
    };
    const who = el("span", name, note && el("small.soft", note));
    return el(".row", { key }, who, step(-1, "−", "Bunco fewer"), el("output", rolled), step(1, "+", "more Bunco"));
  }
}

/**
 * The Buncos and points are optional; tapping the winners saves.
 * @param {string} title
 * @param {() => Table} asItStands
 * @param {(result: object | null) => unknown} save
 */
export function askForResult(title, asItStands, save) {
  const buncos = new Buncos();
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
    const { seats, leavers } = buncos.counts(table);
    const typedBuncos = table.result?.buncos || buncos.differFrom(table) ? { buncos: seats, leavers } : {};
    try {
      return save({ winner, points: points(table, winner), ...typedBuncos });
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
      el("h3", "Any Buncos?"),
      buncos.rows(table),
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
 * @param {(counts: object) => unknown} save
 */
export function askForBuncos(title, asItStands, save) {
  const buncos = new Buncos();
  const saveAndClose = closing(() => save(buncos.counts(asItStands())));
  open(title, () => [el("h3", "Any Buncos?"), buncos.rows(asItStands()), button(".main", "Save", saveAndClose)]);
}
