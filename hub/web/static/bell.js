// A page's own speaker, and the bell through it in the buzzer's patterns.
// Browsers stay silent until a page has been touched.
/** @import { Sounded } from "./views.js" */
import { range, redraw } from "./kit.js";
import { playSilentFilm } from "./silent-film.js";
import { atEachTouch, isATouchScreen } from "./touches.js";

/**
 * @typedef {object} Note
 * @property {number} hz
 * @property {number} seconds how long it takes to die away
 * @property {number} [after] seconds from now
 * @property {number} [loudness] from 0 to 1
 * @property {OscillatorType} [wave]
 */

/** @type {Record<string, { strikes: number[], shakeMs: number }>} */
const BELLS = {
  playing: { strikes: [0, 0.27, 0.54], shakeMs: 200 },
  finishing: { strikes: range(14, 0).map((strike) => strike * 0.11), shakeMs: 900 },
};
const BELL_HZ = [1175, 2350, 3240];
const STRIKE_S = 0.9;
const USUAL_LOUDNESS = 0.16;
const SILENT = 0.001;
const CLOCK_CHECK_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;
/** @type {number | undefined} where the speaker's clock was found standing */
let stuckAt;
/** @type {unknown} when the latest bell rang */
let heard;

/** An iPhone's silent switch mutes a page's sounds, but not its music or films. */
function ignoreTheSilentSwitch() {
  const { audioSession, vendor } = /** @type {Navigator & { audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  else if (isATouchScreen && vendor.startsWith("Apple")) playSilentFilm();
}

/** After a call or a locked screen, an iPhone's speaker may say that it runs while its clock stands still. */
function checkTheClock() {
  const checked = audio;
  if (checked?.state !== "running") return;
  const before = checked.currentTime;
  setTimeout(() => {
    if (checked !== audio || checked.currentTime !== before) return;
    stuckAt = before;
    redraw();
  }, CLOCK_CHECK_MS);
}

const isStuck = () => audio?.state === "running" && audio.currentTime === stuckAt;

/** Whether a touch is needed before anything can be heard. */
export const speakerSleeps = () => audio?.state !== "running" || isStuck();

function newSpeaker() {
  ignoreTheSilentSwitch();
  stuckAt = undefined;
  const made = new AudioContext();
  made.addEventListener("statechange", () => {
    checkTheClock();
    redraw();
  });
  return made;
}

/** A speaker that was interrupted often cannot be resumed, and only a touch may start another. */
function mendAtATouch() {
  const isBroken = isStuck() || !["running", "suspended"].includes(audio?.state ?? "");
  if (isBroken) {
    audio?.close().catch(() => {});
    audio = undefined;
  }
  wakeSpeaker();
}

function wakeOnComingBack() {
  if (document.hidden) return;
  wakeSpeaker();
  checkTheClock();
}

/** Start the speaker as soon as the browser allows it, and again after whatever stops it. Once is enough. */
export function wakeSpeaker() {
  audio ??= newSpeaker();
  if (audio.state !== "running") audio.resume().catch(() => {});
  atEachTouch(mendAtATouch);
  document.addEventListener("visibilitychange", wakeOnComingBack);
}

/**
 * Nothing is kept for a speaker that sleeps, since a late sound would mislead.
 * @param {Note[]} notes
 */
export function playNotes(notes) {
  if (!audio || speakerSleeps()) return;
  for (const { hz, seconds, after = 0, loudness = USUAL_LOUDNESS, wave = "sine" } of notes) {
    const start = audio.currentTime + after;
    const fading = new GainNode(audio, { gain: 0 });
    fading.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(SILENT, start + seconds);
    const tone = new OscillatorNode(audio, { frequency: hz, type: wave });
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

/** @param {string} phase that the bell begins */
function ring(phase) {
  const { strikes, shakeMs } = BELLS[phase];
  if ("vibrate" in navigator) navigator.vibrate(shakeMs);
  playNotes(strikes.flatMap((after) => BELL_HZ.map((hz) => ({ hz, after, seconds: STRIKE_S }))));
}

/**
 * Sound a bell that is new. One that had already rung when the page was opened is not.
 * @param {{ sounded: Sounded | null }} now
 * @param {boolean} aloud
 */
export function hear({ sounded }, aloud) {
  const [phase, at] = sounded ?? [];
  const isNew = heard !== undefined && at !== heard;
  heard = at ?? heard ?? null;
  if (phase && isNew && aloud && !speakerSleeps()) ring(String(phase));
}

/** Only a page on HTTPS or on the hub itself can ask for a wake lock, and Safari grants one only at a touch. */
export function stayAwake() {
  if (!("wakeLock" in navigator)) {
    if (isATouchScreen) playSilentFilm();
    return;
  }
  let isHeld = false;
  function hold() {
    if (isHeld || document.hidden) return;
    isHeld = true;
    navigator.wakeLock.request("screen").catch(() => {
      isHeld = false;
    });
  }
  document.addEventListener("visibilitychange", () => {
    isHeld = false; // a page loses its lock when it is hidden
    hold();
  });
  atEachTouch(hold);
  hold();
}
