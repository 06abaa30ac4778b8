// The page between rounds: how the last one ended, where its players go, and who sits here next.
/** @import { Move, Played, TablePageView } from "../views.js" */
import { called, dice, el } from "../kit.js";
import { button, card, hint, toggle } from "../phone.js";
import { teams } from "../scoring.js";
import { turnOf } from "../seats.js";
import { number } from "./here.js";
import { helpTheCamera, lastTaps, winners } from "./playing.js";
import { giveDice } from "./scorer.js";
import { mayKeepTheScore, typeResult } from "./ways.js";

/**
 * Undo stands beside whatever was done last, which may be the choice of who starts the next round.
 * @param {TablePageView} view
 * @param {Played} played
 */
export function justPlayed(view, played) {
  const { table, sheet } = played;
  const wasTapped = sheet.lease && !table.result;
  const hasChosenWhoStarts = view.now.phase === "seating" && view.sheet?.to_undo;
  const mayType = !wasTapped && table.scorer !== "camera" && table.scorer !== "away" && mayKeepTheScore(played);
  return card(
    `Round ${sheet.round}: ${winners(played) ?? "no result yet"}`,
    teams(table),
    wasTapped && !hasChosenWhoStarts && lastTaps(played),
    mayType && button("", table.result ? "Change the result" : "Enter the final result", () => typeResult(played)),
  );
}

/** @param {Move} move */
function way({ name, table, seat, first }) {
  const where = table === number ? `stays, seat ${seat}` : el("b", `table ${table}, seat ${seat}`);
  return el(".row", el("span", name, first && el("small.gold", "rolls first there")), where);
}

/** @param {TablePageView} view */
export const whereYouGo = ({ moves }) => moves.length > 0 && card("Where you go", el("", moves.map(way)));

/**
 * @param {Played} played
 * @returns {((seat: number) => unknown) | null}
 */
function wayToChooseWhoStarts(played) {
  if (played.sheet.lease) return giveDice;
  if (played.table.scorer === "camera" || played.table.scorer === "away") {
    return (seat) => helpTheCamera(played)("give_dice", { seat });
  }
  return null;
}

/**
 * The table from above, with seat 1 nearest.
 * @param {Played} played
 */
function plan(played) {
  const { names, roller } = played.table;
  const choose = wayToChooseWhoStarts(played);
  const chairs = names.map((name, at) => {
    const seat = at + 1;
    const spec = `.seat.seat-${seat}.${seat % 2 ? "us" : "them"}`;
    const words = [el("span.chair", seat), called(name)];
    const more = { class: seat === roller && "rolls" };
    if (!choose) return el(`span${spec}`, more, words);
    return toggle(spec, words, seat === roller, () => seat !== roller && choose(seat), more);
  });
  return [
    el(".plan", chairs),
    hint(el("b", turnOf(names, roller ?? 1)), " rolls first.", choose && " Tap another name to change that."),
  ];
}

/**
 * @param {TablePageView} view
 * @param {Played} played
 */
export function nextAtThisTable({ now }, played) {
  const { practice } = played.table;
  const read = practice?.length
    ? ["Practice throw:", dice(practice)]
    : "The camera could not read that practice throw.";
  return [
    el("h2", now.on_break ? "After the break, at this table" : "Now at this table"),
    plan(played),
    played.sheet.lease && played.sheet.to_undo && lastTaps(played),
    practice && el(".last", read),
  ];
}
