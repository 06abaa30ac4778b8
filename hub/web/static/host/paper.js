// Results from paper tables, one tap each. Rows stay where they are, so that quick taps land where they were aimed.
import { TEAMS, called, count, el, listed, pair } from "../kit.js";
import { button, card, hint, say, toggle } from "../phone.js";
import { ONE, Rolls, askForResult } from "../result-form.js";
import { hub, link, send } from "./hub.js";
import { forgetKeyed, keyed, notSaved, numberBox, tableNamed } from "./keyed-results.js";
import { back } from "./more.js";

let shown = {};

export const leavePaper = () => ((shown = {}), forgetKeyed());

export function paper(view) {
  const { round, phase } = view.now, top = back("play", "Type results"), tables = view.tables;
  if (phase === "seating" || phase === "prizes") return [top, card("The round is over", link(".button.main", "play", "Back to the game"))];
  if (shown.round !== round) shown = { round, numbers: new Set(tables.filter((table) => !table.winner).map((table) => table.number)) };
  const waiting = tables.filter((table) => !table.winner), found = tables.filter((table) => (keyed.text ? table === tableNamed(tables, keyed.text) : shown.numbers.has(table.number)));
  const save = (table) => (result) => send("type_result", { round, table: table.number, result });
  async function won(table, winner) {
    if (winner === table.winner || !(await save(table)({ ...table.result, winner, points: null, ...new Rolls().sideCounts(table) }))) return;
    const words = `Table ${table.number}: ${pair(table.names, TEAMS.indexOf(winner))} won${table.winner ? ". That changes its result!" : "."}`;
    // If that was the last result, the round is over and its table is no longer listed here.
    say(words, { undo: async () => (await save(table)(table.result)) && hub.view.now.round !== round && (location.hash = `sheet/${round}/${table.number}`) });
  }
  const latest = (table) => () => (table = (hub.view.now.round === round && hub.view.tables[table.number - 1]) || table);
  const kinds = ["buncos", ...(tables[0]?.side_counts ?? []).map(({ kind }) => kind)], plus = kinds.length > 1 ? "+" : "+B";
  const rolled = (table) => kinds.map((kind) => [new Rolls().total(table, kind), kind[0].toUpperCase()]).filter(([number]) => number).map((mark) => el("span", mark.join(" ")));
  const form = (table) => askForResult(`Table ${table.number}`, latest(table), save(table));
  const row = (table) => el(".paper-row", { key: table.number }, el("b", table.number),
    TEAMS.map((team, side) => toggle(`.winners.${team}`, [side, side + 2].map((seat) => el("span", called(table.names[seat]))), table.winner === team, () => won(table, team))),
    button(".round", rolled(table).length ? rolled(table) : plus, () => form(table), { "aria-label": `${listed(["Buncos", ...kinds.slice(1)])} at table ${table.number}` }));
  return [
    top, hint(`${count(waiting.length, "table")} to go. Tap the winners, or ${plus} if anyone rolled ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds.map((kind) => `a ${ONE[kind]}`))}. Type a number to find any table.`),
    numberBox(tables, won, form), notSaved(tables),
    keyed.text && !found.length && hint(`There is no table ${keyed.text}.`),
    found.map(row),
  ];
}
