// The board while people sit and play: a card for each table, and between rounds where each player goes.
import { TEAMS, dice, el, tableStatus } from "../kit.js";
import { turnOf } from "../seats.js";
import { holds, name, paged } from "./parts.js";

const TABLES_ON_A_PAGE = 12, MOVES_ON_A_PAGE = 48;

function team(view, table, side) {
  const won = table.winner === TEAMS[side], seating = view.now.phase === "seating";
  const seats = [side + 1, side + 3].map((seat) => el(".seat", { class: seat === table.roller && "rolls" },
    seating && el("span.chair", seat), name(seat === table.roller ? turnOf(table.names, seat) : table.names[seat - 1]), holds(view, table.seats[seat - 1])));
  return el(`.team.${TEAMS[side]}`, { class: table.winner && !won && "lost" },
    el(".pair", seats), won && el("span.badge", "Won"), !seating && table.points && el("b.points", { key: table.points[side] }, table.points[side]));
}

function tableCard(view, table) {
  const { phase, target } = view.now, shown = (phase === "seating" ? table.practice : table.dice) ?? [];
  const words = tableStatus(table, phase) || (phase === "seating" && !shown.length && table.roller && `${turnOf(table.names, table.roller)} starts`);
  return el("section.table", { key: table.number, id: `table-${table.number}` },
    el("h2", `Table ${table.number}`, table.number === 1 && el("small", "head"), words ? el("em", words) : dice(shown, phase !== "seating" && target)),
    team(view, table, 0), team(view, table, 1));
}

export function tableCards(view, tables) {
  const { shown, each, label } = paged(tables, TABLES_ON_A_PAGE), size = [1, 2, 3, 4, 6, 9].find((most) => each <= most) ?? 12;
  return el(`main.tables.up-to-${size}`, shown.map((table) => tableCard(view, table)), label);
}

export function moves(view) {
  const { shown, each, label } = paged([...view.moves].sort(byName), MOVES_ON_A_PAGE);
  const [across, size] = each <= 6 ? [1, 6] : each <= 12 ? [2, 12] : each <= 24 ? [3, 24] : [3, 48];
  const first = el("strong.first", "starts");
  const row = (move) => el("li", { key: move.id, class: move.from_table === move.table && "stays" },
    el("span.who", name(move.name, size === 48 ? 10 : 13), holds(view, move.id), move.is_first && size < 48 && first),
    el("b", el("small", move.from_table === move.table ? "stay at" : "table"), move.table),
    el("span.with", el("strong", `seat ${move.seat}`), size < 48 ? `with ${move.partner ?? "a ghost"}` : move.is_first && first));
  return el(`main.moves.of-${size}`, el("ol", { style: { "--down": Math.ceil(each / across), "--across": across } }, shown.map(row)), label);
}

const byName = (a, b) => a.name.localeCompare(b.name);
