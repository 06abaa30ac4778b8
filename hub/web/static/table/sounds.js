// The table's sounds, in the patterns of a Pi's piezo. Only news is heard: nothing after a reload or a correction.
/** @import { TablePageView } from "../views.js" */
import { hear, playNotes } from "../bell.js";
import { range } from "../kit.js";

const LOUDNESS = 0.4;

/** @typedef {keyof typeof TUNES} Sound */
const TUNES = {
  tick: { pitches: [1320], seconds: 0.06, apart: 0 },
  score: { pitches: [1320, 1760], seconds: 0.14, apart: 0.09 },
  bunco: { pitches: [784, 988, 1175, 1568, 1175, 1568, 1976, 2349], seconds: 0.3, apart: 0.1 },
  unsure: { pitches: [622, 622], seconds: 0.6, apart: 0.42 },
  undo: { pitches: [523], seconds: 0.35, apart: 0 },
  question: { pitches: [880, 880, 1175], seconds: 0.28, apart: 0.32 },
  trouble: { pitches: range(6).map((note) => (note % 2 ? 988 : 698)), seconds: 0.4, apart: 0.22 },
};

/** @type {TablePageView | null} */
let heard = null;
let hasLostTouch = false;

export const isSoundOn = () => localStorage.sound !== "off";

export function switchSound() {
  localStorage.sound = isSoundOn() ? "off" : "on";
  sound("tick");
}

/** @param {Sound} name */
export function sound(name) {
  if (!isSoundOn()) return;
  const { pitches, seconds, apart } = TUNES[name];
  playNotes(pitches.map((hz, at) => ({ hz, seconds, after: at * apart, loudness: LOUDNESS, wave: "triangle" })));
}

/** @param {TablePageView} view */
const isInPlay = ({ now }) => now.phase === "playing" || now.phase === "finishing";

/** @param {TablePageView} view */
function troublesOf({ table, troubles }) {
  return table?.scorer === "away" ? ["away"] : troubles.map(({ headline }) => headline);
}

/**
 * A question is heard again once the round waits for nothing else.
 * @param {TablePageView} view
 */
function questionOf({ table, sheet }) {
  const asked = table?.question;
  return asked && `${asked.status} ${asked.slip || asked.lapse ? "" : asked.id} ${sheet?.closed && sheet.rung}`;
}

/**
 * The players must act, as a counter's scorer must when the last turns or a tie-break begin.
 * @param {TablePageView} view
 */
const promptOf = ({ table }) => (table?.asks_roller && "roller") || (table?.tie_break && !table.winner && "tie");

/**
 * @param {TablePageView} before
 * @param {TablePageView} view
 * @returns {Sound | null}
 */
function soundOfTheSheet(before, view) {
  const sheet = [view.sheet, view.just_played?.sheet].find((each) => each && each.round === before.sheet?.round);
  const wasHeardAsItWasTapped = Boolean(sheet?.lease);
  return sheet?.cue && sheet.cue.id !== before.sheet?.cue?.id && !wasHeardAsItWasTapped ? sheet.cue.sound : null;
}

/**
 * @param {TablePageView} before
 * @param {TablePageView} view
 * @returns {Sound | null}
 */
function soundBetweenRounds(before, { table, summons }) {
  if (before.summons && before.summons.id !== summons?.id) return "tick";
  const practice = table?.practice;
  if (!practice || JSON.stringify(practice) === JSON.stringify(before.table?.practice)) return null;
  return practice.length > 0 ? "tick" : "unsure";
}

/**
 * @param {TablePageView} before
 * @param {TablePageView} view
 * @returns {Sound | null} the most pressing
 */
function news(before, view) {
  const known = isInPlay(before) ? troublesOf(before) : [];
  if (isInPlay(view) && troublesOf(view).some((trouble) => !known.includes(trouble))) return "trouble";
  if ([questionOf, promptOf].some((of) => of(view) && of(view) !== of(before))) return "question";
  if (hasLostTouch) return null;
  return soundOfTheSheet(before, view) ?? soundBetweenRounds(before, view);
}

/** A throw that the page has missed is no news when it catches up. A trouble or a question still is. */
export function loseTouch() {
  hasLostTouch = true;
}

/**
 * Call this with each view of the feed, which gives them in order.
 * @param {TablePageView} view
 */
export function listenTo(view) {
  hear(view.now, isSoundOn());
  const fresh = heard?.now.night === view.now.night && news(heard, view);
  heard = view;
  hasLostTouch = false;
  if (fresh) sound(fresh);
}
