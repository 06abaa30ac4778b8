// What the pages for phones share: buttons, boxes, a dialog and messages.
import { el, redraw } from "./kit.js";
import { ask } from "./link.js";
import { putBack, quietListener, whileSaving } from "./saving.js";
import { savingAsTyped } from "./typing.js";

const DOUBLE_TAP_MS = 600, ON_A_KEYPAD_MS = 300; // a scorer who is catching up taps one key again and again
const EVERYDAY_KEYS = ".keypad .one, .keypad .two, .keypad .blank";
let dialog = null, message = null, messageTimer, lastTap = {};

export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

/** A finger that lands twice in one place has tapped once, even if the button under it has changed meanwhile. */
document.addEventListener("click", (event) => {
  const { timeStamp: at, clientX: x, clientY: y } = event;
  if (!event.target.closest?.("a, button:not(.repeats)") || !event.detail) return;
  const everyday = event.target.closest(EVERYDAY_KEYS) !== null;
  if (at - lastTap.at < (everyday && lastTap.everyday ? ON_A_KEYPAD_MS : DOUBLE_TAP_MS) && Math.hypot(x - lastTap.x, y - lastTap.y) < 20) {
    event.stopPropagation();
    event.preventDefault();
  } else lastTap = { at, x, y, everyday };
}, true);

document.addEventListener("touchstart", () => {}, { passive: true }); // or an iPhone never shows a button as pressed

export const button = (spec, words, onClick, more = {}) => el(`button${spec}`, { type: "button", onClick, ...more }, words);
export const toggle = (spec, words, on, onClick, more = {}) => button(spec, words, onClick, { "aria-pressed": String(on), ...more });
export const card = (title, ...children) => el("section.card", title && el("h2", title), ...children);
export const hint = (...words) => el("p.soft", ...words);
export const then = (change) => (event) => (change(event), redraw());
export const folded = (text) => text.normalize("NFD").replace(/\p{M}|['’]/gu, "").toLowerCase();
export const matches = (name, search) => folded(search).split(/\s+/).every((word) => folded(name).includes(word));

/** A labelled box that saves as it is typed in. `more.read` turns its text into a value, or throws. */
export function field(words, value, save, more = {}) {
  function asText(text) {
    if (!text && more.required) throw new Error(`"${words}" cannot be empty.`);
    return text || null;
  }
  const { read = asText, harm, ...attributes } = more, complain = (why) => say(why, { error: true });
  return el("label.row", el("span", words), el("input", { key: words, ...savingAsTyped(value, { read, save, complain, harm }), ...attributes }));
}

/** As people type one: 1200, 1,200, $25 or 25.00. A browser's own number box would take 7,50 for 750. */
export function wholeNumber(text, min, max) {
  const [, digits] = text.trim().match(/^\p{Sc}?\s*(\d+|[1-9]\d{0,2}(?:[.,'\s]\d{3})+)(?:[.,]0{0,2})?\s*\p{Sc}?$/u) ?? [];
  const number = digits ? +digits.replace(/\D/g, "") : NaN;
  if (number >= min && number <= max) return number;
  throw new Error(`"${text.slice(0, 20)}" is not a whole number from ${min} to ${max.toLocaleString("en")}.`);
}

/** A `field` for a whole number. What cannot be saved is taken out of the box again, so that it never seems to apply. */
export function numberField(words, value, save, { min = 0, max, required = false, placeholder = "", ...more }) {
  const read = (text) => (text || required ? wholeNumber(text, min, max) : null);
  return field(words, value, save, { class: "short", inputMode: "numeric", placeholder, read, ...more });
}

/** `options` are pairs of a value and its words. A `save` that asks first is also given a way to put the box back. */
export function choice(words, value, options, save) {
  const list = options.map(([option, text]) => el("option", { defaultSelected: option === value }, text));
  const onChange = ({ target }) => whileSaving(target, save(options[target.selectedIndex][0], () => putBack(target)));
  return el("label.row", el("span", words), el("select", { key: `${value} ${options.length}`, onChange }, list));
}

export const YES_NO = [[false, "No"], [true, "Yes"]];

export function say(text, how = {}) {
  const { error = false, undo } = how;
  message = text && { text, error, undo };
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(() => say(null), error ? 15000 : 6000);
  redraw();
}

/** Ask the hub, and show why if it refuses. `instead` has what to do in place of that, for some statuses. */
export async function attempt(url, body, instead = {}, patience = {}) {
  const hearRefusal = quietListener();
  try {
    const answer = await ask(url, body, patience);
    if (message?.error && !hearRefusal) say(null);
    return answer;
  } catch (error) {
    if (hearRefusal) return void hearRefusal(error.message);
    if (instead[error.status]) return instead[error.status](error.answer);
    say(error.message, { error: true });
  }
}

/** `content` is called at each redraw, so an open dialog stays up to date. `gone` is called however it goes. */
export function open(title, content, gone = () => {}) {
  dialog?.gone();
  [dialog, message] = [{ title, content, gone, opener: dialog?.opener ?? document.activeElement?.closest("button, a") }, null];
  redraw();
}

/** The keyboard goes on from where it was. */
export function close() {
  const closed = dialog;
  closed?.gone();
  dialog = null;
  redraw();
  closed?.opener?.focus({ preventScroll: true });
}
export const closing = (act) => async (...given) => (await act(...given)) && close();

/** `words` may be a function, where they can go out of date while she reads them. */
export function sure(title, words, yes, act) {
  open(title, () => [el("p", words.call?.() ?? words), button(".main", yes, closing(act))]);
}

export function overlays() {
  const toast = message && el(".toast", { class: message.error && "error", role: message.error ? "alert" : "status" },
    el("span", message.text), message.undo ? button("", "Undo", () => (message.undo(), say(null))) : button("", "OK", () => say(null)));
  if (!dialog) return toast;
  const onClick = ({ target, currentTarget }) => target === currentTarget && close();
  return el("dialog", { ref: (node) => node && queueMicrotask(() => node.isConnected && !node.open && node.showModal()), onClose: close, onClick, "aria-labelledby": "dialog-title" },
    el(".inside", { key: dialog.title }, el("header", el("h2", { id: "dialog-title" }, dialog.title), button("", "Close", close)), toast, dialog.content()));
}
