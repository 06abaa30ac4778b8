// What the pages for phones share: buttons, a dialog, messages, and the two ways to score.
import { TEAMS, ask, called, count, die, el, pair, range, redraw } from "./kit.js";

const DOUBLE_TAP_MS = 300;
let dialog = null, message = null, messageTimer, lastTap = {};

export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

/** A finger that lands twice in one place has tapped once, even if the button under it has changed meanwhile. */
document.addEventListener("click", (event) => {
  const { timeStamp: at, clientX: x, clientY: y } = event;
  if (!event.target.closest?.("button:not(.repeats)") || !event.detail) return;
  if (at - lastTap.at < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 20) {
    event.stopPropagation();
    event.preventDefault();
  } else lastTap = { at, x, y };
}, true);

export const button = (spec, words, onClick, more = {}) => el(`button${spec}`, { type: "button", onClick, ...more }, words);
export const toggle = (spec, words, on, onClick, more = {}) => button(spec, words, onClick, { "aria-pressed": String(on), ...more });
export const card = (title, ...children) => el("section.card", title && el("h2", title), ...children);
export const hint = (...words) => el("p.soft", ...words);
export const then = (change) => (event) => (change(event), redraw());
export const folded = (text) => text.normalize("NFD").replace(/\p{M}|['’]/gu, "").toLowerCase();
export const matches = (name, search) => folded(search).split(/\s+/).every((word) => folded(name).includes(word));

/** A labelled box that saves when it is left. It is made afresh only when the saved value changes. */
export function field(words, value, save, more = {}) {
  const number = more.type === "number";
  const onChange = ({ target }) => target.reportValidity() && save(target.value === "" ? null : number ? +target.value : target.value);
  const box = el("input", { key: `${value}`, defaultValue: value ?? "", onChange, ...(number && { min: 0, inputMode: "numeric" }), ...more });
  return el("label.row", el("span", words), box);
}

/** `options` are pairs of a value and its words. */
export function choice(words, value, options, save) {
  const list = options.map(([option, text]) => el("option", { defaultSelected: option === value }, text));
  const onChange = ({ target }) => save(options[target.selectedIndex][0]);
  return el("label.row", el("span", words), el("select", { key: `${value} ${options.length}`, onChange }, list));
}

export const YES_NO = [[false, "No"], [true, "Yes"]];

export function say(text, { error = false, undo } = {}) {
  message = text && { text, error, undo };
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(() => say(null), error ? 15000 : 6000);
  redraw();
}

/** Ask the hub, and show why if it refuses. */
export async function attempt(url, body) {
  try {
    const answer = await ask(url, body);
    if (message?.error) say(null);
    return answer;
  } catch (error) {
    say(error.message, { error: true });
  }
}

/** `content` is called at each redraw, so an open dialog stays up to date. */
export const open = (title, content) => ((dialog = { title, content }), (message = null), redraw());
export const close = () => ((dialog = null), redraw());
export const closing = (act) => async (...given) => (await act(...given)) && close();

export function sure(title, words, yes, act) {
  open(title, () => [el("p", words), button(".main", yes, closing(act))]);
}

export function overlays() {
  const toast = message && el(".toast", { class: message.error && "error", role: message.error ? "alert" : "status" },
    el("span", message.text), message.undo ? button("", "Undo", () => (message.undo(), say(null))) : button("", "OK", () => say(null)));
  if (!dialog) return toast;
  const onClick = ({ target, currentTarget }) => target === currentTarget && close();
  return el("dialog", { ref: (node) => node && queueMicrotask(() => node.isConnected && !node.open && node.showModal()), onClose: close, onClick, "aria-labelledby": "dialog-title" },
    el(".inside", { key: dialog.title }, el("header", el("h2", { id: "dialog-title" }, dialog.title), button("", "Close", close)), toast, dialog.content()));
}

export const pipsPad = (tap) => el(".pips", range(6).map((pips) => button("", die(pips), () => tap(pips))));

/** One tap for a throw. Keys that need more than the `dice` due are greyed. */
export function keypad({ target, dice = 3, by_die, wipeout }, tap) {
  if (by_die) return pipsPad(tap);
  const key = (call, words, shown, needs) =>
    button(`.${call}`, [shown && el("span.dice", { "aria-hidden": "true" }, shown), words], () => tap(call), { disabled: dice < needs });
  const hits = (number) => range(number).map(() => die(target, true));
  const alike = (value) => range(3).map(() => die(value));
  return el(".keypad",
    key("one", `One ${target}`, hits(1), 1), key("two", `Two ${target}s`, hits(2), 2),
    key("triple", "Three of another", alike(target === 5 ? 4 : 5), 3), key("bunco", "Bunco!", hits(3), 3),
    wipeout && key("wipeout", "Wipeout", alike(1), 3), key("blank", "No points", null, 0));
}

/** The Buncos and points are optional; tapping the winners saves. */
export function askForResult(title, { names, buncos, result }, save) {
  const counts = [...(result?.buncos ?? buncos)], points = [...(result?.points ?? ["", ""])];
  const step = (seat, by, words) => button(".round.repeats", by > 0 ? "+" : "−",
    then(() => (counts[seat] += by)), { "aria-label": `One ${words} for ${called(names[seat])}`, disabled: counts[seat] + by < 0 });
  const won = (winner) => closing(() => save({
    winner,
    points: points.every((value) => value === "") ? null : points.map(Number),
    buncos: !result?.buncos && counts.every((value, seat) => value === buncos[seat]) ? null : counts,
  }));
  open(title, () => [
    el("h3", "Any Buncos?"),
    el("", [0, 2, 1, 3].filter((seat) => names[seat] !== null || counts[seat]).map((seat) =>
      el(".row", el("span", called(names[seat])), step(seat, -1, "Bunco fewer"), el("output", counts[seat]), step(seat, 1, "more Bunco")))),
    el("details", el("summary", "Points, if you know them"), [0, 1].map((side) => el("label.row", el("span", pair(names, side)),
      el("input", { type: "number", min: 0, inputMode: "numeric", defaultValue: points[side], onInput: ({ target }) => (points[side] = target.value) })))),
    el("h3", "Who won?"),
    TEAMS.map((team, side) => toggle(`.winners.${team}`, pair(names, side), result?.winner === team, won(team))),
    result && button("", "Take the typed result back", closing(() => save(null))),
  ]);
}

/** The two teams with their points. With `choose`, a name is a button that gives her the dice. */
export function teams({ names, points, winner, roller }, choose) {
  return el(".teams", TEAMS.map((team, side) => el(`.team.${team}`,
    el(".pair", [side + 1, side + 3].map((seat) => choose
      ? toggle(".seat", called(names[seat - 1]), seat === roller, () => seat !== roller && choose(seat), { class: seat === roller && "rolls" })
      : el("span.seat", { class: seat === roller && "rolls" }, called(names[seat - 1])))),
    winner === team && el("span.badge", "Won"), points && el("b.points", points[side]))));
}

export function worth({ kind, points }) {
  return { bunco: "Bunco!", triple: "Triple, 5 points", wipeout: "Wipeout", targets: count(points, "point"), blank: "No points" }[kind];
}
