// What the scorer's taps come to on this phone, which must go on taking them when it cannot reach the hub.
/** @import { Played, TablePageView } from "../views.js" */
/** @import { Kept, Tap } from "./outbox.js" */
/** @import { Position } from "./reckon.js" */
import { isLost } from "../link.js";
import { newId, say } from "../phone.js";
import { latest, phone, tapUrl } from "./here.js";
import { isANote, Outbox } from "./outbox.js";
import { hasRung, isLevel, reckon } from "./reckon.js";
import { sound } from "./sounds.js";

const GRACE_MS = 5000; // after the bell, for the throw that was in the air and the hand that taps it
const PUTTING_RIGHT_MS = 12000; // for finding each right key, after an undo

/** @type {(view: TablePageView) => void} */
let show = () => {};
let bellTimer = 0;
let puttingRightUntil = 0;

export const outbox = new Outbox(tapUrl, (view) => show(view));

/** @param {(view: TablePageView) => void} showView */
export function startScoring(showView) {
  show = showView;
  outbox.send();
}

/** Whether the page may be behind the sheet, or behind the room. */
export const isOutOfReach = () => isLost() || outbox.stalled;

/** The taps that wait, as the scorer thinks of them. To her, a name is part of its throw. */
export const standing = () => outbox.waiting().filter(({ tap, cancels }) => !cancels && tap.do !== "name_thrower");

/** Whether she has just undone something. After the bell, she may then have several throws to tap. */
export const isPuttingRight = () => performance.now() < puttingRightUntil;

/**
 * @typedef {object} Scoring The sheet that taps are for, and how the scorer takes things to stand.
 * @property {Played} played
 * @property {number} round Out of reach, she may have gone on beyond the sheet's.
 * @property {boolean} begun
 * @property {Position} now
 */

/**
 * Taps that will be held count for nothing yet, but a bell among them has still been marked.
 * @param {Played["sheet"]} sheet
 * @param {number} round
 */
function tapsThatTell(sheet, round) {
  const taps = outbox
    .waiting()
    .map(({ tap }) => tap)
    .filter((tap) => tap.round === round);
  return sheet.waits_for_held_taps ? taps.filter((tap) => tap.do === "hear_bell" || tap.do === "mark_bell") : taps;
}

/**
 * A round that has been left open comes before the next one.
 * @param {TablePageView} view
 * @returns {Scoring | null}
 */
export function scoring({ now, table, sheet, just_played }) {
  const present = table && sheet?.lease ? { table, sheet } : null;
  const leftOpen = just_played?.sheet.lease && !just_played.sheet.closed ? just_played : null;
  const taps = standing().map(({ tap }) => tap);
  const said = taps.findLast((tap) => tap.do === "begin_round")?.round ?? 0;
  const goneOn = said > now.played;
  const played = goneOn ? (present ?? leftOpen) : (leftOpen ?? present);
  if (!played?.sheet.reckoning) return null;
  const round = goneOn ? said : played.sheet.round;
  const position = reckon(played.sheet.reckoning, tapsThatTell(played.sheet, round), round !== played.sheet.round);
  return { played, round, begun: goneOn || round <= now.played, now: position };
}

/**
 * @param {Tap["do"]} what
 * @param {object} [details]
 * @param {Omit<Kept, "tap">} [notes]
 */
function write(what, details = {}, notes = {}) {
  const view = latest.view;
  const scorer = view && scoring(view);
  if (!scorer) return;
  const on = { night: view.now.night, round: scorer.round, lease: scorer.played.sheet.lease, phone };
  const tap = { do: what, id: newId(), at_ms: Date.now(), waited: isOutOfReach(), ...on, ...details };
  outbox.add({ tap, ...notes });
  if (!notes.unasked) sound(soundOf(scorer.played, tap));
}

/**
 * A tap is heard as it is made, whenever it may reach the hub.
 * @param {Played} played
 * @param {Tap} tap
 */
function soundOf({ sheet }, { call }) {
  if (call === "bunco") return "bunco";
  return sheet.reckoning?.calls[`${call}`]?.points ? "score" : "tick";
}

const scoringNow = () => latest.view && scoring(latest.view);

const bellIsDue = () => scoringNow()?.now.stage === "bell";

/** Out of reach, the scorer's word stands for the hub's ring. So there is the same time for the throw in the air. */
export function hearTheBell() {
  write("hear_bell");
  mindTheBell();
}

/** @param {boolean} [unasked] */
export function markBell(unasked = false) {
  const scorer = scoringNow();
  puttingRightUntil = 0;
  if (scorer && !hasRung(scorer.now)) write("mark_bell", { bell: scorer.played.sheet.bell }, { unasked });
}

/** Call this with each view. A bell that has rung is marked after the next throw, or after a moment. */
export function mindTheBell() {
  if (!bellIsDue()) {
    clearTimeout(bellTimer);
    bellTimer = 0;
    return;
  }
  const graceMs = Math.max(GRACE_MS, puttingRightUntil - performance.now());
  bellTimer ||= setTimeout(() => {
    bellTimer = 0;
    if (bellIsDue()) markBell(true);
  }, graceMs);
}

/** @param {string | number} call */
export function tapThrow(call) {
  write("throw", { call });
  if (!bellIsDue()) return;
  if (isPuttingRight()) giveMoreTime();
  else markBell(true);
}

/**
 * The scorer may be a few taps behind, so each of them puts the bell off again.
 * @param {import("../counters.js").Counted} counted
 */
export function tapCount({ who, ...counted }) {
  write("count", counted, { who });
  if (isPuttingRight()) giveMoreTime();
  else startTheGraceAfresh();
}

/** @param {Scoring} scorer */
export function sayAllIsThrown({ played, now }) {
  const bellEndsPlay = played.sheet.reckoning?.bell_ends_play && !isLevel(now);
  markBell(!bellEndsPlay);
  if (!bellEndsPlay) write("all_thrown");
}

function giveMoreTime() {
  puttingRightUntil = performance.now() + PUTTING_RIGHT_MS;
  startTheGraceAfresh();
}

export function startTheGraceAfresh() {
  clearTimeout(bellTimer);
  bellTimer = 0;
  mindTheBell();
}

/** @param {number} seat */
export const giveDice = (seat) => write("set_roller", { seat });

/** @param {number} round */
export const beginRound = (round) => write("begin_round", { round });

/**
 * The last thing that the scorer did on a sheet, whether or not the hub has it yet.
 * @param {Played} played
 * @returns {Kept | string | null} a tap that waits, or the id of an entry
 */
export function toUndo({ sheet }) {
  const last = standing().findLast(({ tap, unasked }) => !unasked && tap.do !== "undo");
  const undone = outbox.waiting().flatMap(({ tap }) => (tap.do === "undo" ? tap.entry : []));
  return last ?? sheet.reckoning?.undos.find(({ entry }) => !undone.includes(entry))?.entry ?? null;
}

/** @param {Played} played */
export const hasAnythingToUndo = (played) => Boolean(toUndo(played) || played.sheet.reckoning?.has_more_to_undo);

/** @param {Played} played */
export function undo(played) {
  const last = toUndo(played);
  if (!last) return say("Undo can go further back once the hub answers.");
  sound("undo");
  for (const { tap, unasked, tried } of standing().reverse()) {
    if (!unasked || tried) break;
    outbox.drop(tap.id);
  }
  if (typeof last === "string") {
    const { round, lease } = played.sheet;
    const on = { night: latest.view?.now.night, round, lease, phone };
    outbox.add({ tap: { do: "undo", id: newId(), at_ms: Date.now(), waited: false, entry: last, ...on } });
  } else {
    outbox.drop(last.tap.id);
    if (last.tried && !isANote(last.tap)) outbox.add({ tap: undoing(last.tap), cancels: true });
  }
  if (bellIsDue() || played.sheet.rung) giveMoreTime();
}

/**
 * @param {Tap & { bell?: string }} tap
 * @returns {Tap}
 */
function undoing({ call, seat, unnamed, bell, before, id, ...on }) {
  return { ...on, do: "undo", id: newId(), at_ms: Date.now(), entry: id };
}
