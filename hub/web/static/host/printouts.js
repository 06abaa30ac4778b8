// The size of the hall and its groups, and the way to the signs and cards that are printed for them.
/** @import { ConsoleView } from "../views.js" */
import { MAX_TABLES } from "../constants.js";
import { count, el } from "../kit.js";
import { card, hint, numberField } from "../phone.js";
import { send } from "./hub.js";

/** @type {Promise<unknown> | null} a number that the hub has yet to store */
let saving = null;

/**
 * @param {string} what
 * @param {object} details
 */
function save(what, details) {
  saving = send(what, details).finally(() => {
    saving = null;
  });
  return saving;
}

/**
 * The tap that opens a printout may be the one that leaves a box, so it waits for that number.
 * @param {string} what
 * @param {string} words
 */
function printout(what, words) {
  const href = `/print?what=${what}`;
  /** @param {Event} event */
  async function onClick(event) {
    if (!saving) return;
    event.preventDefault();
    if (await saving) location.assign(href);
  }
  return el("a.button", { href, onClick }, words);
}

/** @param {ConsoleView["setup"]} setup */
export function toPrint({ rules, tables_set_out, tables_needed }) {
  const tables = tables_set_out ?? tables_needed;
  /** @param {number | null} typed */
  const setOut = (typed) => save("set_out_tables", { tables: typed });
  /** @param {number | null} typed */
  const group = (typed) => save("change_rules", { group_size: typed });
  return card(
    "To print",
    el(
      "",
      numberField("Tables", tables, setOut, { min: 1, max: MAX_TABLES }),
      numberField("Tables in a group", rules.group_size, group, { min: 2, max: MAX_TABLES, placeholder: "All" }),
    ),
    hint("In a large hall, groups of about six tables keep the walks short. Each group rotates by itself."),
    el(
      ".actions",
      printout("signs", "Table signs"),
      printout("cards", "Score cards"),
      printout("tally", "Tally sheets"),
    ),
    tables < tables_needed && el("p.note", `If everyone on the list comes, you need ${count(tables_needed, "table")}.`),
  );
}

/** @param {ConsoleView["signs_amiss"]} amiss */
export function signsAmiss(amiss) {
  if (!amiss) return null;
  const rows = amiss.right_ways.map(({ number, winners, losers }) => {
    const way = (/** @type {number} */ to) => (to === number ? "stay" : `go to table ${to}`);
    return el("p", el("b.gold", `Table ${number}: `), `winners ${way(winners)}, and losers ${way(losers)}.`);
  });
  const why = `If they were printed for ${count(amiss.printed_for, "table")}, correct these before the bell.`;
  return card("Check the table signs", hint(why), rows);
}
