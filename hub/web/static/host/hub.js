// The console's side of the hub: its latest view, and the way to ask for things.
import { el } from "../kit.js";
import { attempt, hint, open } from "../phone.js";
import { CLOSED, askWhichNight } from "./closed-night.js";

export const hub = { view: null };
export const send = (what, details) => {
  const command = { do: what, ...details };
  return attempt("/api/command", command, { [CLOSED]: () => askWhichNight(hub.view.now.night, command) });
};
export const sending = (what, details) => () => send(what, details);
export const link = (spec, place, ...children) => el(`a${spec}`, { href: `#${place}` }, ...children);

/** Show the code that lets another phone in as a table, a volunteer or a second host. */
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
