// The end of the night, one step at a time.
/** @import { CeremonyView, ConsoleView, Summons } from "../views.js" */
import { dice, el } from "../kit.js";
import { button, card, hint, sure } from "../phone.js";
import { award } from "../prize.js";
import { pipsPad } from "../scoring.js";
import { accounts, missingFromThePot } from "./accounts.js";
import { isStale } from "./day.js";
import { link, send, sending } from "./hub.js";
import { leaders } from "./leaders.js";
import { CORRECTING } from "./next-night.js";
import { prizeQuestion, prizeRow } from "./prize-row.js";
import { takeBack } from "./take-back.js";
import { totalsBeforeThePrizes, totalsLink } from "./totals.js";
import { columns, isWide } from "./wide.js";

/** @param {CeremonyView} ceremony */
function undoDie({ thrown, new_dice }) {
  return new_dice && button("", "Take back the last roll-off die", sending("undo_roll_off", { thrown }));
}

/**
 * @param {CeremonyView} ceremony
 * @param {Summons} summons
 */
function rollOff(ceremony, summons) {
  const { prize, players } = ceremony.roll_offs[ceremony.roll_offs.length - 1];
  const thrown = players.map((player) => el(".row", el("span", player.name), dice(player.dice)));
  return card(
    `Roll-off: ${prize}`,
    el("p.turn", `${summons.name} throws one die`),
    hint("The head table's camera reads it, or you can tap it here. If she has gone home, anyone may throw for her."),
    pipsPad((/** @type {number} */ pips) => send("roll_off", { summons_id: summons.id, pips })),
    el("", thrown),
    undoDie(ceremony),
  );
}

/**
 * The prize whose question stands in the way of the next step.
 * @param {CeremonyView} ceremony
 */
function askedAbout({ revealed, summons, prizes, waits_for }) {
  return revealed === null || summons ? undefined : prizes.find(({ key }) => key === waits_for);
}

/**
 * @param {ConsoleView} view
 * @param {CeremonyView} ceremony
 */
function step(view, ceremony) {
  const { revealed, prizes, summons, tied, next, all_shown } = ceremony;
  if (revealed === null) {
    const begin = button(".main", tied ? "Start the roll-offs" : "Start the prizes", sending("reveal", { count: 0 }));
    return [begin, hint("The hub's bell button takes each of these steps too.")];
  }
  if (summons) return rollOff(ceremony, summons);
  const inDoubt = askedAbout(ceremony);
  if (inDoubt) return [card(inDoubt.name, prizeQuestion(view, inDoubt)), undoDie(ceremony)];
  const coming = prizes.find(({ key }) => key === next);
  const words = coming ? `Reveal: ${award(coming).name}` : "Show all the winners";
  return [
    (coming || !all_shown) && button(".main", words, sending("reveal", { count: revealed + 1 })),
    undoDie(ceremony),
  ];
}

/**
 * @param {ConsoleView} view
 * @param {CeremonyView} ceremony
 */
function winners(view, ceremony) {
  const askedAbove = askedAbout(ceremony);
  const rows = ceremony.prizes.map((prize) => prizeRow(view, prize, prize === askedAbove));
  const list = rows.length ? el("", rows) : hint("There are none tonight.");
  return card("Prizes", list, link(".button", `setup/${CORRECTING}`, "Change the prizes"));
}

/**
 * @param {ConsoleView} view
 * @param {CeremonyView} ceremony
 */
function playOn({ now, finished }, { revealed }) {
  const words = finished ? "Play another round" : "Go back to the game";
  const act = sending("play_on", { round: now.round });
  const warning = "Winners who have been announced keep their prizes. After another round, ties are rolled off afresh.";
  return button("", words, revealed === null ? act : () => sure(`${words}?`, warning, words, act));
}

/**
 * @param {ConsoleView} view
 * @param {CeremonyView} ceremony
 */
function newNight({ now }, { next }) {
  const kept = "Tonight's results are kept, but can no longer be corrected.";
  const warning = next ? `${kept} The prizes have not all been revealed.` : kept;
  const act = sending("new_night", { id: now.night });
  return button("", "Start a new night", () => sure("Start a new night?", warning, "Start a new night", act));
}

/** @param {ConsoleView} view */
export function prizes(view) {
  const { prizes: ceremony, kitty, now } = view;
  if (!ceremony || !kitty) return null;
  const afterwards = [
    accounts(view, kitty),
    el("a.button", { href: "/summary" }, "Print or share the summary"),
    el(
      ".actions",
      takeBack(view),
      now.played > 0 && link(".button", `sheet/${now.played}/1`, "Correct a round"),
      totalsLink(view),
      playOn(view, ceremony),
      !isStale(view) && newNight(view, ceremony),
    ),
  ];
  const nextStep = [
    totalsBeforeThePrizes(view),
    missingFromThePot(view, kitty),
    step(view, ceremony),
    isWide() && now.rounds_played > 0 && leaders(view),
  ];
  return columns(nextStep, winners(view, ceremony), afterwards);
}
