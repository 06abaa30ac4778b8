// The bell through a page's own speaker, in the buzzer's patterns. Browsers stay silent until a page has been touched.
import { redraw } from "./kit.js";

const STRIKES = { playing: [0, 0.27, 0.54], finishing: Array.from({ length: 14 }, (_, n) => n * 0.11) };
let audio, heard;

export function wakeSpeaker() {
  audio ??= Object.assign(new AudioContext(), { onstatechange: redraw });
  if (audio.state !== "running") audio.resume();
}

export const speakerSleeps = () => audio?.state !== "running";

/** Sound a bell that is new. One that had already rung when the page was opened is not. */
export function hear({ sounded }, aloud) {
  const [phase, at] = sounded ?? [], fresh = heard !== undefined && phase && at !== heard;
  heard = at ?? heard ?? null;
  if (!fresh || !aloud || speakerSleeps()) return;
  navigator.vibrate?.(phase === "playing" ? 200 : 900);
  for (const strike of STRIKES[phase]) {
    const start = audio.currentTime + strike, loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + 0.9);
    loudness.connect(audio.destination);
    for (const frequency of [1175, 2350, 3240]) {
      const tone = new OscillatorNode(audio, { frequency });
      tone.connect(loudness);
      tone.start(start);
      tone.stop(start + 0.9);
    }
  }
}

/** Browsers grant this only to a page on the hub itself, which is where a blank screen would matter most. */
export function stayAwake() {
  const hold = () => !document.hidden && navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}
