// What the scorer's taps come to on this phone, which must go on taking them when it cannot reach the hub.
/** @import { Played, TablePageView } from "../views.js" */
/** @import { Kept, Tap } from "./outbox.js" */
import { isAskingWho } from "../counters.js";
import { isLost } from "../link.js";
import { newId } from "../phone.js";
import { latest, phone, tapUrl } from "./here.js";
import { Outbox } from "./outbox.js";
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

/** The taps that wait, as the scorer thinks of them. */
export const standing = () => outbox.waiting().filter((kept) => !kept.cancels);

/** Whether she has just undone something. After the bell, she may then have several throws to tap. */
export const isPuttingRight = () => performance.now() < puttingRightUntil;

/**
 * @typedef {object} Scoring The sheet that taps are for, and how the scorer takes things to stand.
 * @property {Played} played
 * @property {number} round Out of reach, she may have gone on beyond the sheet's.
 * @property {boolean} begun
 * @property {boolean} rung
 */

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
  if (!played) return null;
  const round = goneOn ? said : played.sheet.round;
  const lastUndo = outbox.waiting().findLastIndex(({ tap }) => tap.do === "undo");
  const marked = outbox.waiting().some(({ tap }, at) => at > lastUndo && tap.do === "mark_bell" && tap.round === round);
  const rung = marked || (round === played.sheet.round && played.sheet.rung);
  return { played, round, begun: goneOn || round <= now.played, rung };
}

/**
 * @param {Tap["do"]} what
 * @param {object} [details]
 * @param {Omit<Kept, "tap">} [notes]
 */
function write(what, details = {}, notes = {}) {
  const view = latest.view;
  const now = view && scoring(view);
  if (!now) return;
  const on = { night: view.now.night, round: now.round, lease: now.played.sheet.lease, phone };
  const tap = { do: what, id: newId(), at_ms: Date.now(), waited: isOutOfReach(), ...on, ...details };
  outbox.add({ tap, ...notes });
  if (!notes.unasked) sound(soundOf(now.played, tap));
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

function bellIsDue() {
  const now = latest.view && scoring(latest.view);
  return Boolean(now?.played.sheet.bell_is_due && !now.rung && now.round === now.played.sheet.round);
}

/** @param {boolean} [unasked] */
export function markBell(unasked = false) {
  const now = latest.view && scoring(latest.view);
  puttingRightUntil = 0;
  if (now && !now.rung) write("mark_bell", { bell: now.played.sheet.bell }, { unasked });
}

/** Call this with each view. A bell that the hub has rung is marked after the next throw, or after a moment. */
export function mindTheBell() {
  if (!bellIsDue()) {
    clearTimeout(bellTimer);
    bellTimer = 0;
    return;
  }
  const graceMs = Math.max(GRACE_MS, puttingRightUntil - performance.now());
  bellTimer ||= setTimeout(() => {
    bellTimer = 0;
    if (isAskingWho()) mindTheBell();
    else if (bellIsDue()) markBell(true);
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
export function tapCount({ call, seat, who }) {
  write("count", { call, seat }, { who });
  if (isPuttingRight()) giveMoreTime();
  else startTheGraceAfresh();
}

/** @param {Played} played */
export function sayAllIsThrown({ table, sheet }) {
  const bellEndsPlay = sheet.last_turns === "stop" && !table.tie_break;
  if (!table.tie_break) markBell(!bellEndsPlay);
  if (!bellEndsPlay) write("all_thrown");
}

function giveMoreTime() {
  puttingRightUntil = performance.now() + PUTTING_RIGHT_MS;
  startTheGraceAfresh();
}

function startTheGraceAfresh() {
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
  const last = standing().findLast((kept) => !kept.unasked);
  if (!last) return sheet.to_undo;
  return last.tap.do === "undo" ? null : last;
}

/** @param {Played} played */
export function undo(played) {
  const last = toUndo(played);
  if (!last) return;
  sound("undo");
  const wasRung = played.sheet.rung || played.sheet.bell_is_due;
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
    if (last.tried && last.tap.do !== "begin_round") outbox.add({ tap: undoing(last.tap), cancels: true });
  }
  if (wasRung) giveMoreTime();
}

/**
 * @param {Tap & { bell?: string }} tap
 * @returns {Tap}
 */
function undoing({ call, seat, bell, before, id, ...on }) {
  return { ...on, do: "undo", id: newId(), at_ms: Date.now(), entry: id };
}
