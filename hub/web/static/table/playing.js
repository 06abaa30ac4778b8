// The page during a round: the scorer's keys, or a mirror of the camera or of another phone.
/** @import { Played, TablePageView } from "../views.js" */
/** @import { Scoring } from "./scorer.js" */
import { tapInWords } from "../held-taps.js";
import { count, dice, el, pair, TEAMS } from "../kit.js";
import { button, hint, newId } from "../phone.js";
import { question } from "../question.js";
import { keypad, teams, worth } from "../scoring.js";
import { turnOf } from "../seats.js";
import { latest, send, url } from "./here.js";
import {
  beginRound,
  giveDice,
  isOutOfReach,
  isPuttingRight,
  markBell,
  outbox,
  standing,
  tapThrow,
  toUndo,
  undo,
} from "./scorer.js";

/** @param {Played} played */
function whoseTurn({ table, sheet }) {
  const roller = sheet.roller ?? 1;
  if (sheet.by_die) return `Tie-break: ${pair(table.names, (roller - 1) % 2)} throw one die`;
  const turn = `${turnOf(table.names, roller)} rolls ${count(sheet.dice, "die", "dice")}`;
  return table.tie_break ? `Tie-break: ${turn}` : turn;
}

/** @param {Played} played */
export const winners = ({ table }) => table.winner && `${pair(table.names, TEAMS.indexOf(table.winner))} win!`;

/** @param {Played} played */
function lastPlay({ sheet: { last, targets, by_die, to_undo } }) {
  const held = latest.view?.held?.taps.find(({ id }) => id === to_undo);
  if (held) return el("span.alarm", `Held: ${tapInWords(held.does, held)}`);
  if (!last) return el("span.soft", "No throws yet");
  if (last.kind === "roller") return el("span", `The dice went to ${last.name}`);
  return [dice(last.dice, targets[0]), el("span", by_die ? last.name : `${last.name}: ${worth(last)}`)];
}

/**
 * What the scorer did last, or all that has yet to reach the hub, with the way to take it back.
 * @param {Played} played
 */
export function lastTaps(played) {
  const waiting = standing().map(({ tap }) => el("li", { key: tap.id }, tapInWords(tap.do, tap)));
  return el(
    ".last",
    waiting.length > 0
      ? el("ol.waiting", { "aria-label": "Taps that are waiting", tabIndex: 0 }, waiting.reverse())
      : lastPlay(played),
    button("", "Undo", () => undo(played), { disabled: !toUndo(played) }),
  );
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 */
function prompt({ held }, { played, round, rung }) {
  /** @param {string} words */
  const alarm = (words) => el("p.turn.alarm", { role: "status" }, words);
  const waiting = standing().filter(({ tap }) => tap.do !== "begin_round").length;
  if (isOutOfReach()) return alarm(`${waiting ? `${count(waiting, "tap")} saved on this phone. ` : ""}Keep tapping.`);
  if (played.sheet.bell_is_due && !rung) {
    return alarm(
      isPuttingRight()
        ? "Tap the right throws from before the bell."
        : "The bell! Tap the throw that was in the air, if any.",
    );
  }
  if (held && !held.another_scored) return alarm(`Round ${round}'s score waits for the taps to be placed.`);
  return el("p.turn", whoseTurn(played));
}

/**
 * Out of reach, only the scorer can say what the room is doing.
 * @param {Scoring} scoring
 */
export function newsOfTheRoom({ played, round, begun, rung }) {
  if (!isOutOfReach()) {
    const isDue = played.sheet.bell_is_due && !rung;
    if (!isDue) return null;
    return isPuttingRight()
      ? button(".main", "That was all", () => markBell())
      : button("", "No throw was in the air", () => markBell());
  }
  const next = begun ? round + 1 : round;
  return el(
    ".buttons.news",
    begun && button("", "The bell has gone", () => markBell(), { disabled: rung }),
    button("", `Round ${next} has begun`, () => beginRound(next)),
  );
}

/** @param {Scoring} scoring */
export function targetOf({ played: { sheet }, round }) {
  return sheet.targets[(round - sheet.round) % sheet.targets.length];
}

/**
 * @param {TablePageView} view
 * @param {Scoring} scoring
 */
export function scorersPage(view, scoring) {
  const { played } = scoring;
  const { table, sheet } = played;
  const isOnThatSheet = scoring.round === sheet.round;
  const isBehind = outbox.waiting().length > 0 || Boolean(view.held && !view.held.another_scored);
  if (isOnThatSheet && sheet.closed && !(isBehind && isOutOfReach())) {
    return {
      score: [teams(table), !table.result && lastTaps(played)],
      keys: [el("p.turn", winners(played)), newsOfTheRoom(scoring)],
    };
  }
  const byDie = isOnThatSheet && sheet.by_die;
  const keys = {
    target: targetOf(scoring),
    dice: isBehind ? 3 : (sheet.dice ?? 3),
    by_die: byDie,
    wipeout: sheet.wipeout,
  };
  const open = { ...table, winner: null, roller: isBehind && isOutOfReach() ? null : sheet.roller };
  return {
    score: [teams(isOnThatSheet ? open : bySeat(open), !byDie && giveDice), lastTaps(played)],
    keys: [prompt(view, scoring), keypad(keys, tapThrow), newsOfTheRoom(scoring)],
  };
}

/**
 * For a round of which the phone has not been told.
 * @param {Played["table"]} table
 */
const bySeat = (table) => ({ ...table, names: ["Seat 1", "Seat 2", "Seat 3", "Seat 4"], points: null, roller: null });

/**
 * @param {Played} played
 * @param {(what: string, details?: object) => unknown} help
 */
function unsureThrow(played, help) {
  const { table, sheet } = played;
  const picture = `${url}/picture/${sheet.round}/${sheet.unsure}`;
  const keys = { target: sheet.targets[0], dice: sheet.dice ?? 3, by_die: sheet.by_die, wipeout: sheet.wipeout };
  return [
    el("p.turn.alarm", { role: "status" }, `What did ${turnOf(table.names, sheet.roller ?? 1)} throw?`),
    sheet.picture && el("img.throw", { src: picture, alt: "The throw that the camera doubted" }),
    keypad(keys, (/** @type {string | number} */ call) => help("settle", { entry: sheet.unsure, call })),
    hint("If it was a foul, just throw again."),
  ];
}

/**
 * @param {Played} played
 * @returns {(what: string, details?: object) => unknown}
 */
export function helpTheCamera({ sheet }) {
  return (what, details) => send(what, { round: sheet.round, id: newId(), ...details });
}

/** @param {Played} played */
function camerasPage(played) {
  const { table, sheet } = played;
  if (table.question) return { score: teams(table), keys: question(table) };
  const help = helpTheCamera(played);
  const turnsGoOn = !(table.winner || sheet.by_die);
  const last = el(
    ".last",
    lastPlay(played),
    turnsGoOn && !sheet.unsure && button("", "Pass", () => help("pass_turn")),
    button("", "Undo", () => help("take_back", { entry: sheet.to_undo }), { disabled: !sheet.to_undo }),
  );
  const choose = turnsGoOn && ((/** @type {number} */ seat) => help("give_dice", { seat }));
  const keys =
    sheet.unsure && !table.winner ? unsureThrow(played, help) : el("p.turn", winners(played) ?? whoseTurn(played));
  return { score: [teams(table, choose), !table.result && last], keys };
}

/** @param {Played} played */
export function onlookersPage(played) {
  const { table } = played;
  if (table.scorer === "camera" || table.scorer === "away") return camerasPage(played);
  const words = winners(played) ?? (table.scorer === "phone" && whoseTurn(played));
  return { score: teams(table), keys: words && el("p.turn", words) };
}
