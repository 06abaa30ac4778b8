import { $, count, die, el, fill, follow } from "./kit.js";

const TABLES_ON_A_PAGE = 12, LEADERS = 12, FINALISTS = 27, PAGE_MS = 8000;
const upright = matchMedia("(orientation: portrait)");
let view, screen = {}, page = 0;

const pin = () => el("img.pin", { src: "/static/clothespin.svg", alt: "has the clothespin" });
const name = (text) => el(text === null ? "span.name.ghost" : "span.name", text ?? "Ghost");
const holder = (text) => text !== null && text === view.clothespin && pin();

function top() {
  const { phase, round, last_round, target, minutes_left, tables, played, held } = view;
  if (phase === "prizes") return [el("h1", "Final results"), el("p.when", `${count(played, "round")} played`)];
  const waiting = tables.filter((table) => !table.winner).map((table) => table.number);
  const ender = tables.find((table) => table.ended);
  const news = {
    seating: !tables.length ? "" : round === 1 ? "Take your seats" : "Time to move",
    playing: ender ? `Table ${ender.number}: ring the bell!` : "",
    finishing: waiting.length > 4 ? `Waiting for ${waiting.length} tables` : `Waiting for table ${waiting.join(", ")}`,
  }[phase];
  if (!tables.length) return [el("h1", "Bunco night")];
  const time = last_round !== null && round >= last_round ? "Last round" : minutes_left !== null && `${minutes_left} min left`;
  return [
    el("h1", phase === "seating" ? "Next" : "Roll", die(target, true), el("span", `${target}s`)),
    el("p.news", held ? "The hub cannot save" : news),
    el("p.when", el("b", `Round ${round}${last_round > round ? ` of ${last_round}` : ""}`), time),
  ];
}

function status(table) {
  if (table.winner) return "";
  if (table.link === "away") return "Not connected";
  if (table.link === "trouble") return "Needs the host";
  if (view.phase === "seating") return table.ready ? "Ready ✓" : "";
  return table.link === "none" ? "On paper" : table.unsure ? "Throw again" : table.tie_break ? "Tie-break" : "";
}

function team(table, side) {
  const won = table.winner === ["us", "them"][side], seating = view.phase === "seating";
  const seats = [side + 1, side + 3].map((seat) => {
    const sitter = table.names[seat - 1], from = Object.hasOwn(view.came_from, sitter) && view.came_from[sitter];
    const rolls = seat === table.roller && !seating;
    const note = seating && sitter !== null && from && (from === table.number ? el("small", "stays") : el("small.moves", `from ${from}`));
    return el(rolls ? ".seat.rolls" : ".seat", seating && el("span.chair", seat), name(sitter), holder(sitter), note);
  });
  const points = table.link === "none" && !table.points.some(Boolean) ? "–" : table.points[side];
  return el(`.team.${["us", "them"][side]}${won ? ".won" : table.winner ? ".lost" : ""}`,
    el(".pair", seats), won && el("span.badge", "Won"), !seating && el("b.points", points));
}

function tableCard(table) {
  const words = status(table), dice = table.dice.map((value) => die(value, value === view.target));
  return el("section.table", { id: `table-${table.number}` },
    el("h2", `Table ${table.number}`, table.number === 1 && el("small", "head"), words ? el("em", words) : el("span.dice", dice)),
    team(table, 0), team(table, 1));
}

function standings(rows) {
  return [
    el("li.heads", el("span"), el("span"), el("span", "Wins"), el("span", "Buncos")),
    ...rows.map((row) =>
      el("li", el("span.soft", row.wins || row.buncos ? row.place : ""), el("span.who", name(row.name), holder(row.name)), el("b", row.wins), el("span", row.buncos || "–"))),
  ];
}

function finalResults() {
  const rows = view.standings, most = (what) => Math.max(0, ...rows.map((row) => row[what]));
  const award = (title, picture, names, detail) =>
    names.length > 0 && el("section.award", el("h2", picture, title),
      el(names.length > 2 ? "p.many" : "p", names.length > 6 ? `${names.length} players` : names.join(", ")), el("p.soft", detail));
  const best = (what) => rows.filter((row) => row[what] && row[what] === most(what)).map((row) => row.name);
  const pages = Math.ceil(rows.length / FINALISTS), start = (page % pages) * FINALISTS;
  const shown = upright.matches ? rows : rows.slice(start, start + FINALISTS);
  const each = upright.matches ? shown.length : Math.ceil(shown.length / Math.min(3, Math.ceil(shown.length / 4)));
  const columns = Array.from({ length: Math.ceil(shown.length / each) || 0 }, (_, n) => el(each > 6 ? "ol.long" : "ol", standings(shown.slice(n * each, n * each + each))));
  return [
    el(".awards",
      award("Most wins", el("span.star", "★"), best("wins"), count(most("wins"), "win")),
      award("Most Buncos", die(6, true), best("buncos"), count(most("buncos"), "Bunco")),
      award("Clothespin", pin(), view.clothespin === null ? [] : [view.clothespin], "the last Bunco")),
    el(".columns", columns),
  ];
}

function side() {
  if (screen.code) {
    return el(".code", el("h2", "Host, scan this"), el("img", { src: screen.qr, alt: "" }), el("p.soft", screen.url), el("b", screen.code));
  }
  if (view.phase === "prizes" || !view.tables.length) return null;
  const rows = upright.matches ? view.standings : view.standings.slice(0, LEADERS);
  return [
    el("ol", standings(rows)),
    el("p.holder", pin(), view.clothespin === null ? el("span.soft", "No Bunco yet") : name(view.clothespin)),
  ];
}

function celebrate({ name: roller, table, target }) {
  const confetti = Array.from({ length: 60 }, (_, n) => {
    const piece = el("i.confetti");
    piece.style.cssText = `left: ${(n * 37) % 100}%; animation-delay: -${(n * n * 0.173) % 2.4}s; background: var(--${["pink", "teal", "gold"][n % 3]})`;
    return piece;
  });
  return [...confetti, el(".three", [0, 1, 2].map(() => die(target))), el("h1", "BUNCO!"), el("p", roller ?? "A ghost"), el("p.soft", `Table ${table}`)];
}

function draw() {
  const perPage = upright.matches ? Infinity : TABLES_ON_A_PAGE;
  const start = (page % Math.ceil(view.tables.length / perPage)) * perPage || 0, tables = view.tables.slice(start, start + perPage);
  const size = [1, 2, 3, 4, 6, 9, 12].find((most) => Math.min(view.tables.length, 12) <= most);
  document.body.className = `${view.phase} up-to-${size}`;
  $("top").replaceChildren(...top());
  if (view.phase === "prizes") fill($("tables"), [view.standings, view.clothespin, page, perPage], finalResults);
  else if (tables.length) fill($("tables"), [tables, view.phase, view.round, view.clothespin], () => tables.map(tableCard));
  else fill($("tables"), null, () => el(".lobby", el(".three", [1, 2, 3].map((value) => die(value))), el("p", "Waiting for the host to add the players")));
  fill($("side"), [screen, view.standings, view.clothespin, view.phase, size, tables.length, perPage], side);
  $("bunco").hidden = !view.bunco;
  fill($("bunco"), view.bunco, () => view.bunco && celebrate(view.bunco));
}

function update(change) {
  change();
  if (view) draw();
}

follow("/api/board", (next) => update(() => (view = next)));
// Only the hub's own screen is opened with the key that shows the host's code.
if (location.hash) follow(`/api/screen?key=${encodeURIComponent(location.hash.slice(1))}`, (next) => update(() => (screen = next)));
setInterval(() => update(() => page++), PAGE_MS);
upright.onchange = () => update(() => {});
