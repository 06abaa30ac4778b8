// The board's big moments: a Bunco, the clothespin changing hands, the roll-offs and the prizes.
import { count, dice, die, el, listed, pin, range } from "../kit.js";
import { award, awards, written } from "../prize.js";
import { confetti, name, paged, raised, standings, three } from "./parts.js";

const MOST_IN_A_ROLL_OFF = 20, WINNERS_ON_A_PAGE = 8, FINALISTS = 24, MOST_LETTERS_IN_A_SPLIT = 100, MOST_LETTERS_IN_A_NARROW_AWARD = 24;

export function celebration({ id, name: roller, table, target, takes_clothespin, taken_from: from }, ringing) {
  return el(".celebration", { id: "bunco", key: id, class: takes_clothespin && "passes", role: "status" }, confetti(), ringing && el("p.ring", "Ring the bell!"),
    el(".shout", three([target, target, target]), el("p.word", "BUNCO!"), el("p", name(roller, 22)), el("p.soft", `Table ${table}`)),
    takes_clothespin && el(".handover", el("p.soft", from ? "The clothespin changes hands" : "The first clothespin of the night"),
      el(".hands", from && el("p.from", name(from, 12)), pin(), el("p.to", name(roller, 12)))));
}

function finalStandings(view) {
  const { shown, each, label } = paged(view.standings, FINALISTS), across = Math.min(3, Math.ceil(each / 6)) || 1, down = Math.ceil(each / across);
  return el("main.final", { class: `across-${across}`, style: { "--down": down + 1 } }, range(across, 0).map((column) => standings(view, shown.slice(column * down, (column + 1) * down))), label);
}

function rollOff({ prize, players }, open) {
  const due = players.findIndex((player) => player.due), from = Math.max(0, due - MOST_IN_A_ROLL_OFF + 2);
  return el("section.roll-off", { class: `${open ? "open" : ""} ${players.length > 10 ? "crowd" : players.length > 5 ? "many" : players.length > 3 ? "" : "few"}` }, el("h2", prize),
    el("ol", players.slice(from, from + MOST_IN_A_ROLL_OFF).map((player) =>
      el("li", { class: player.due && "rolls" }, name(player.name), dice(player.dice.slice(-3)), player.due && el("span.ask", "?")))));
}

/** The roll-off before stays beside the open one, so that the room sees its last die. */
function rollOffs({ roll_offs }) {
  const at = roll_offs.findIndex(({ players }) => players.some((player) => player.due)), last = at < 0 ? roll_offs.length - 1 : at;
  return el("main.roll-offs", roll_offs.slice(Math.max(0, last - 1), last + 1).map((tie) => rollOff(tie, tie === roll_offs[at])));
}

const emblem = ({ kind }) => (kind === "clothespin" ? pin() : kind === "buncos" || kind === "first_bunco" ? die(6, true) : el("span.star", { "aria-hidden": "true" }, "★"));

function reason({ kind, wins, buncos, incomplete }) {
  if (incomplete) return "At the tables that kept count";
  return { wins: count(wins, "win"), booby: count(wins, "win"), buncos: count(buncos, "Bunco") }[kind];
}

function everyWinner({ winner, split }) {
  const names = split && listed(split.parts.map((part) => part.name));
  return names?.length <= MOST_LETTERS_IN_A_SPLIT ? names : winner;
}

function reveal(prize) {
  return el("main.reveal", { key: `${prize.key} ${prize.id} ${prize.winner}`, class: prize.split && "split" }, prize.winner && confetti(),
    el("h2", emblem(prize), prize.name),
    el("p.winner", name(everyWinner(prize) ?? "Nobody tonight", 15)),
    prize.winner && el("p.worth", [reason(prize), prize.takes].filter(Boolean).join(" · ")));
}

function allWinners(view) {
  const { prizes, kitty } = view.prizes, won = awards(prizes), wide = won.some(({ winner }) => winner.length > MOST_LETTERS_IN_A_NARROW_AWARD);
  const { shown, each, label } = paged(won, wide ? WINNERS_ON_A_PAGE / 2 : WINNERS_ON_A_PAGE);
  if (!each) return finalStandings(view);
  return el("main.winners", { style: { "--across": each <= 3 ? each : Math.ceil(each / 2) } },
    el(".awards", shown.map((prize) => el("section.award", { class: prize.split && "split" }, el("h2", emblem(prize), name(prize.name, 16)), el("p", name(prize.winner, each > 6 ? 9 : 11)), el("p.soft", prize.takes || reason(prize))))),
    kitty && el("p.kitty", "The kitty of ", el("b", written(kitty)), " goes to ", el("b", kitty.to ?? "next month's host")), raised(view), label);
}

/** The heading and the scene. */
export function ceremony(view) {
  const { revealed, prizes, summons, roll_offs, latest, all_shown, new_dice, waits_for } = view.prizes;
  const asking = waits_for ? "The host has a question to answer" : "";
  if (revealed === null) return ["That's the night!", "Prizes are next", finalStandings(view)];
  if (summons) return ["Roll-off", `${summons.name}: one die`, rollOffs(view.prizes)];
  if (all_shown) return ["Tonight's winners", "", allWinners(view)];
  if (new_dice && roll_offs.length) return ["Roll-off", asking || "All settled!", rollOffs(view.prizes)];
  if (latest) return ["The prizes", asking, reveal(award(prizes.find((prize) => prize.key === latest)))];
  return ["The prizes", asking, el("main.lobby", three([6, 6, 6], true), el("p", "Drum roll, please…"))];
}
