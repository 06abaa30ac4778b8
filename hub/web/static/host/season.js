// The season's table, its records and its nights.
import { downloadLink } from "../download.js";
import { count, el, listed, longDate, range, redraw } from "../kit.js";
import { attempt, card, choice, hint } from "../phone.js";
import { back } from "./more.js";
import { columns } from "./wide.js";

const RECORDS = { wins: ["Most wins in a night", "win"], buncos: ["Most Buncos in a night", "Bunco"], turn: ["Longest turn", "throw"] };
const LINES = ["--gold", "--pink", "--teal", "--ink"], DASHES = ["", "7 4", "2 4", "10 3 2 3"];
let asked, shown, year;

export const leaveSeason = () => (asked = shown = null);
const query = () => (year ? `?year=${year}` : "");

/** The season as the hub adds it up, fetched when the page opens or anything that it shows may have changed. */
export function seasonOf({ now, players, setup }) {
  if (asked?.year !== year || asked?.players !== players || asked?.setup !== setup || asked?.night !== now.night) {
    const mine = (asked = { year, players, setup, night: now.night });
    attempt(`/api/season${query()}`).then((answer) => {
      if (asked !== mine) return;
      if (year && answer && !answer.years.includes(year)) year = null;
      else shown = answer;
      redraw();
    });
  }
  return shown;
}

export const yearChoice = ({ years }) => years.length > 1 &&
  choice("Year", year ?? null, [[null, "All years"], ...years.map((each) => [each, `${each}`])], (chosen) => ((year = chosen), redraw()));

const month = (day) => (day ? new Date(`${day}T12:00`).toLocaleDateString("en", { month: "short" }) : "");

function race(table, nights) {
  const leaders = table.slice(0, LINES.length), most = leaders[0].wins || 1, every = Math.ceil(nights.length / 7);
  const x = (at) => 30 + (285 * at) / nights.length, y = (wins) => 150 - (135 * wins) / most;
  const stroke = (n) => ({ fill: "none", "stroke-width": 3, "stroke-dasharray": DASHES[n], "stroke-linejoin": "round", style: { stroke: `var(${LINES[n]})` } });
  return card("The race for most wins",
    el("svg.chart", { viewBox: "0 0 330 175", role: "img", "aria-label": "The leaders' wins, adding up night by night" },
      [0, Math.round(most / 2), most].map((wins) => [el("line", { x1: 30, x2: 315, y1: y(wins), y2: y(wins) }), el("text", { x: 24, y: y(wins) + 4, "text-anchor": "end" }, wins)]),
      nights.map((night, at) => (nights.length - 1 - at) % every === 0 && el("text", { x: x(at + 1), y: 169, "text-anchor": "middle" }, month(night.day))),
      leaders.map((row, n) => el("polyline", { points: [0, ...row.by_night].map((wins, at) => `${x(at)},${y(wins) + n - 1}`).join(" "), ...stroke(n) }))),
    el(".key", leaders.map((row, n) => el("span", el("svg", { viewBox: "0 0 30 6", "aria-hidden": "true" }, el("path", { d: "M0 3H30", ...stroke(n) })), row.name))));
}

function buncoBars(table) {
  const rollers = table.filter((row) => row.buncos).sort((a, b) => b.buncos - a.buncos).slice(0, 8);
  return rollers.length > 0 && card("Buncos", el(".bars", rollers.map(({ name, buncos }) =>
    [el("span", name), el("span.bar", el("i", { style: { width: `${(85 * buncos) / rollers[0].buncos}%` } }), buncos)])));
}

function record([kind, { figure, holders }]) {
  const who = holders.length > 3 ? `Shared ${holders.length} ways` : listed(holders.map(({ name, day }) => (day ? `${name} (${month(day)})` : name)));
  return el(".row", el("span", RECORDS[kind][0], el("small.soft", who)), el("b.gold", count(figure, RECORDS[kind][1])));
}

const nightRow = ({ id, day, title, players, buncos, best }) => el("a.row", { href: `/summary?night=${id}` },
  el("span", [day && longDate(day), title].filter(Boolean).join(": ") || "A night with no date", el("small.soft", `${count(players, "player")} · ${count(buncos, "Bunco")} · best: ${listed(best)}`)), "›");

export function season(view) {
  const top = back("more", "The season"), found = seasonOf(view);
  if (!found) return top;
  const { table, records, nights } = found, counted = nights.filter((night) => night.is_club), figures = ["nights", "wins", "losses", "buncos"];
  return [
    top, yearChoice(found),
    !nights.length && card("No nights yet", hint("The first round that you play starts the season.")),
    columns(
      table.length > 0 && card("The table", el("table.season",
        el("thead", el("tr", el("th", { colSpan: 2 }, "Player"), figures.map((name) => el("th", name[0].toUpperCase() + name.slice(1))))),
        el("tbody", table.map((row) => el("tr", el("td.soft", row.place), el("th", { scope: "row" }, row.name), figures.map((name) => el("td", { class: name === "wins" && "gold" }, row[name])))))),
        el(".buttons", ["csv", "xlsx"].map((kind) => downloadLink(`/api/season.${kind}${query()}`, `Save as ${kind.toUpperCase()}`)))),
      table.length > 0 && [counted.length > 1 && race(table, counted), buncoBars(table)],
      [table.length > 0 && Object.keys(records).length > 0 && card("Records", el("", Object.entries(records).map(record))),
        nights.length > 0 && card("Every night", el("", range(nights.length).map((n) => nightRow(nights.at(-n)))))]),
  ];
}
