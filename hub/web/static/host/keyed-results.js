// On a keyboard, a result is a table's number and then U for seats 1 and 3, or T for seats 2 and 4.
// Enter in their place opens the table's form, for its Buncos, triples and wipeouts.
/** @import { TableView } from "../views.js" */
import { el, listed, redraw } from "../kit.js";
import { button } from "../phone.js";

/** @type {Record<string, "us" | "them">} */
const WINNERS = { u: "us", t: "them" };

/** What is in the box, and the entries that named no table. Those stay on show, since a quick typist seldom looks up. */
export const keyed = { text: "", notSaved: /** @type {string[]} */ ([]) };

let awayAtAForm = false;

/**
 * A typist who has been at a table's form goes straight on with the next number.
 * @param {HTMLInputElement | null} box
 */
function comeBackTo(box) {
  if (!(box && awayAtAForm) || document.querySelector("dialog")) return;
  awayAtAForm = false;
  box.focus();
}

export function forgetKeyed() {
  awayAtAForm = false;
  keyed.text = "";
  keyed.notSaved = [];
}

/**
 * @param {TableView[]} tables
 * @param {string} text
 */
export const tableNamed = (tables, text) => (/^\d+$/.test(text) ? tables[Number(text) - 1] : undefined);

/**
 * @param {TableView[]} tables
 * @param {(table: TableView, winner: "us" | "them") => unknown} save
 * @param {(table: TableView) => unknown} openForm
 */
export function numberBox(tables, save, openForm) {
  /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
  function onKeyDown(event) {
    const winner = WINNERS[event.key.toLowerCase()];
    if (!(winner || event.key === "Enter") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const text = event.target.value.trim();
    const table = tableNamed(tables, text);
    if (table && winner) save(table, winner);
    else if (table) openForm(table);
    else if (text) keyed.notSaved.push(winner ? `${text}${event.key.toUpperCase()}` : text);
    awayAtAForm = Boolean(table && !winner);
    keyed.text = event.target.value = "";
    redraw();
  }
  /** @param {{ target: HTMLInputElement }} event */
  function onInput({ target }) {
    keyed.text = target.value.trim();
    redraw();
  }
  const words = { placeholder: "Table number", "aria-label": "Table number" };
  /** @param {HTMLInputElement | null} box */
  const ref = (box) => queueMicrotask(() => comeBackTo(box));
  return el("input", { type: "search", inputMode: "numeric", ...words, ref, value: keyed.text, onKeyDown, onInput });
}

/** @param {TableView[]} tables */
export function notSaved(tables) {
  if (!keyed.notSaved.length) return null;
  function dismiss() {
    keyed.notSaved = [];
    redraw();
  }
  const words = `Not saved: ${listed(keyed.notSaved)}. The tables are numbered 1 to ${tables.length}.`;
  return [el("p.warning", { role: "alert" }, words), button("", "I have typed those again", dismiss)];
}
