// The console's side of the hub: its latest view, and the way to ask for things.
/** @import { ConsoleView } from "../views.js" */
import { el } from "../kit.js";
import { command } from "../moves.js";
import { attempt, hint, open } from "../phone.js";

/** Nothing is drawn until the first view has come. A page for setting up may show the next night in that view's place. */
export const hub = { view: /** @type {ConsoleView} */ (/** @type {unknown} */ (null)), showsNextNight: false };

/**
 * The answer is nothing if the hub refused or could not be reached, and the host has then been told why.
 * A command is about the night that the page shows.
 * @param {string} what
 * @param {object} [details]
 */
export function send(what, details) {
  return command("/api/command", { do: what, correcting: !hub.showsNextNight, ...details });
}

/**
 * @param {string} what
 * @param {object} [details]
 */
export function sending(what, details) {
  const correcting = !hub.showsNextNight; // as it is now, since an Undo may be tapped on another page
  return () => send(what, { correcting, ...details });
}

/**
 * @param {string} spec
 * @param {string} place on the console
 * @param {unknown[]} children
 */
export const link = (spec, place, ...children) => el(`a${spec}`, { href: `#${place}` }, ...children);

/**
 * Show the code that lets another phone in as a table, a volunteer or a second host.
 * @param {string | number} role
 * @param {string} title
 * @param {string} words
 * @param {unknown} [more]
 */
export async function showCode(role, title, words, more) {
  const answer = await attempt(`/api/code/${role}`);
  if (!answer) return;
  open(title, () => [
    el("p", words),
    el("img.qr", { src: answer.qr, alt: "QR code" }),
    hint("Or open ", el("b", answer.url.replace("http://", "")), " and type"),
    el("p.code", answer.code),
    more,
  ]);
}
