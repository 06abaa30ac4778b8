// Results from paper tables, one tap each. Rows stay where they are, so that quick taps land where they were aimed.
import { TEAMS, called, count, el, pair } from "../kit.js";
import { button, card, hint, say, then, toggle } from "../phone.js";
import { askForResult } from "../result-form.js";
import { hub, link, send } from "./hub.js";
import { back } from "./more.js";

let search = "", shown = {};

export const leavePaper = () => ((shown = {}), (search = ""));

export function paper(view) {
  const { round, phase } = view.now, top = back("play", "Type results"), tables = view.tables;
  if (phase === "seating" || phase === "prizes") return [top, card("The round is over", link(".button.main", "play", "Back to the game"))];
  if (shown.round !== round) shown = { round, numbers: new Set(tables.filter((table) => !table.winner).map((table) => table.number)) };
  const waiting = tables.filter((table) => !table.winner), found = tables.filter(({ number }) => (search ? `${number}` === search : shown.numbers.has(number)));
  const save = (table) => (result) => send("type_result", { round, table: table.number, result });
  async function won(table, winner) {
    if (winner === table.winner || !(await save(table)({ ...table.result, winner, points: null }))) return;
    const words = `Table ${table.number}: ${pair(table.names, TEAMS.indexOf(winner))} won${table.winner ? ". That changes its result!" : "."}`;
    // If that was the last result, the round is over and its table is no longer listed here.
    say(words, { undo: async () => (await save(table)(table.result)) && hub.view.now.round !== round && (location.hash = `sheet/${round}/${table.number}`) });
  }
  const latest = (table) => () => (table = (hub.view.now.round === round && hub.view.tables[table.number - 1]) || table);
  // On a keyboard: the table's number, then U for seats 1 and 3 or T for seats 2 and 4.
  function onKeyDown(event) {
    const winner = { u: "us", t: "them" }[event.key.toLowerCase()], table = tables[+event.target.value - 1];
    if (!winner || !table) return;
    event.preventDefault();
    won(table, winner);
    then(() => (search = event.target.value = ""))();
  }
  const rolled = ({ buncos, leavers }) => [...buncos, ...leavers.map((leaver) => leaver.buncos)].reduce((a, b) => a + b);
  const row = (table) => el(".paper-row", { key: table.number }, el("b", table.number),
    TEAMS.map((team, side) => toggle(`.winners.${team}`, [side, side + 2].map((seat) => el("span", called(table.names[seat]))), table.winner === team, () => won(table, team))),
    button(".round", rolled(table) ? `${rolled(table)} B` : "+B", () => askForResult(`Table ${table.number}`, latest(table), save(table)), { "aria-label": `Buncos at table ${table.number}` }));
  return [
    top, hint(`${count(waiting.length, "table")} to go. Tap the winners, or +B if anyone rolled a Bunco. Type a number to find any table.`),
    el("input", { type: "search", inputMode: "numeric", placeholder: "Table number", "aria-label": "Table number", value: search, onKeyDown, onInput: then(({ target }) => (search = target.value.trim())) }),
    found.map(row),
  ];
}
