// A black film with a silent sound track, which nobody sees. While it plays, a phone keeps its screen on, and an
// iPhone ignores its silent switch. It stands in where a browser has no way to ask for either. It was made by:
//   ffmpeg -f lavfi -i color=black:s=64x64:r=2 -f lavfi -i anullsrc=r=48000:cl=stereo -t 4 \
//     -profile:v baseline -pix_fmt yuv420p -movflags +faststart silence.mp4
import { atEachTouch } from "./touches.js";

const REWIND_AT_S = 3;

/** @type {HTMLVideoElement | undefined} */
let film;

/** It is neither muted nor set to loop, because iOS lets the screen sleep during such a film. */
function newFilm() {
  const video = Object.assign(document.createElement("video"), { src: "/static/silence.mp4", playsInline: true });
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_AT_S) video.currentTime = 0;
  });
  video.addEventListener("ended", playWhileSeen);
  return video;
}

/** A browser refuses until the page has been touched, and during a call. The next touch tries again. */
function playWhileSeen() {
  if (film?.error) film.load();
  if (document.hidden) film?.pause();
  else if (film?.paused) film.play().catch(() => {});
}

export function playSilentFilm() {
  if (film) return;
  film = newFilm();
  atEachTouch(playWhileSeen);
  document.addEventListener("visibilitychange", playWhileSeen);
  playWhileSeen();
}
