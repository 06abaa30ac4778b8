// The end of the night, one step at a time.
import { dice, el, listed, money } from "../kit.js";
import { button, card, choice, hint, sure } from "../phone.js";
import { worthOf } from "../prize.js";
import { pipsPad } from "../scoring.js";
import { isStale } from "./day.js";
import { link, send, sending } from "./hub.js";
import { takeBack } from "./take-back.js";

function rollOff({ summons, roll_offs, thrown }) {
  const tie = roll_offs.find(({ players }) => players.some((player) => player.due));
  return card(`Roll-off: ${tie.prize}`,
    el("p.turn", `${summons.name} throws one die`),
    hint("The head table's camera reads it, or you can tap it here. If she has gone home, anyone may throw for her."),
    pipsPad((pips) => send("roll_off", { summons_id: summons.id, pips })),
    el("", tie.players.map((player) => el(".row", el("span", player.name), dice(player.dice)))),
    thrown > 0 && undoThrow(thrown));
}

const undoThrow = (thrown) => button("", "Take back the last roll-off die", sending("undo_roll_off", { thrown }));

function step(view) {
  const { revealed, prizes, summons, tied, thrown } = view.prizes, reveal = (words, count) => button(".main", words, sending("reveal", { count }));
  if (revealed === null) return [reveal(tied ? "Start the roll-offs" : "Start the prizes", 0), hint("The hub's bell button takes each of these steps too.")];
  if (summons) return rollOff(view.prizes);
  if (revealed < prizes.length) return [reveal(`Reveal: ${prizes.at(-1 - revealed).name}`, revealed + 1), !revealed && thrown > 0 && undoThrow(thrown)];
  return revealed === prizes.length && reveal("Show all the winners", revealed + 1);
}

function winners({ prizes, revealed, tied }) {
  const row = ({ kind, name, winner, id, shown, ...prize }) => el(".row",
    el("span", revealed === null || tied ? name : [el("b", winner ?? "Nobody"), el("small.soft", shown ? name : `${name} · still a secret`)]),
    kind === "door" && winner && shown && button("", "Draw again", sending("draw_again", { player: id })), el("b.gold", worthOf(prize)));
  return card("Prizes", prizes.length ? el("", prizes.map(row)) : hint("There are none tonight."), link(".button", "setup", "Change the prizes"));
}

function kitty({ kitty, cause, players, setup: { stakes, next_host } }) {
  const line = (words, amount, always) => (amount > 0 || always) && el(".row", el("span", words), el("b", money(stakes.currency, amount)));
  const owing = kitty.owing.length > 0 && [
    el("p.warning", kitty.owing.length > 6 ? `${kitty.owing.length} players are not ticked as paid.` : `Not ticked as paid: ${listed(kitty.owing)}.`),
    button("", "Everyone has paid", sending("all_have_paid"))];
  if (stakes.fees_go === "cause") return (cause || owing) && card("For the cause", owing, el("", line("Raised tonight", cause?.raised ?? 0, true), line("Our goal", stakes.goal)));
  const hosts = [[null, "Choose…"], ...players.slice(0, 100).map((player) => [player.id, player.label])];
  return (stakes.fee > 0 || stakes.carried_in > 0) && card("The kitty", owing, el("",
    line("From last month", kitty.carried_in), line("Put in by the host", kitty.host_added), line("Spent on prizes", kitty.prizes, true),
    line("Fees paid tonight", kitty.fees, true), line("Goes to the next host", kitty.handed_on, true),
    choice("The next host is", next_host, hosts, (chosen) => send("change_stakes", { next_host: chosen }))));
}

export function prizes(view) {
  const { night, round } = view.now, { revealed, prizes } = view.prizes, done = revealed > prizes.length;
  const playOn = sending("play_on", { round }), again = view.finished ? "Play another round" : "Go back to the game";
  const afresh = `Tonight's results are kept, but can no longer be corrected.${done ? "" : " The prizes have not all been revealed."}`;
  return [
    step(view), winners(view.prizes), kitty(view),
    el("a.button", { href: "/summary" }, "Print or share the summary"),
    el(".actions",
      takeBack(view), view.now.played > 0 && link(".button", `sheet/${view.now.played}/1`, "Correct a round"),
      button("", again, revealed === null ? playOn : () => sure(`${again}?`, "Once a round has been finished, the roll-offs and prizes so far no longer count.", again, playOn)),
      !isStale(view) && button("", "Start a new night", () => sure("Start a new night?", afresh, "Start a new night", sending("new_night", { id: night })))),
  ];
}
