// Pieces that several of the board's scenes use.
import { called, die, el, money, pin, range } from "../kit.js";

export const upright = matchMedia("(orientation: portrait)");
export const turning = { ticks: 0, page: 0 };

/** The part of a long list whose turn it is. Pages are of equal length. A phone scrolls instead. */
export function paged(things, most) {
  const pages = upright.matches ? 1 : Math.ceil(things.length / most) || 1, each = Math.ceil(things.length / pages), at = turning.page % pages;
  return { shown: things.slice(at * each, (at + 1) * each), each, label: pages > 1 && el("p.pages", `Page ${at + 1} of ${pages}`) };
}

/** A long name gets smaller letters before it loses any. */
export function name(text, room = 11) {
  const squeeze = Math.max(0.72, Math.min(1, room / called(text).length));
  return el("span.name", { class: text === null && "ghost", style: { fontSize: `${squeeze}em` } }, called(text));
}

export const holds = (view, id) => id !== null && id === view.clothespin?.id && pin();
export const three = (values, hit) => el(".three", values.map((value) => die(value, hit)));

export const confetti = () => el(".confetti", range(60).map((n) =>
  el("i", { style: { left: `${(n * 37) % 100}%`, animationDelay: `-${(n * n * 0.173) % 2.4}s`, background: `var(--${["pink", "teal", "gold"][n % 3]})` } })));

export function standings(view, rows) {
  return el("ol.standings",
    el("li.heads", el("span"), el("span"), el("span", "Wins"), el("span", "Buncos")),
    rows.map((row) => el("li", { key: row.id }, el("span.soft", row.wins || row.buncos ? row.place : ""), el("span.who", name(row.name, 10), holds(view, row.id)), el("b", row.wins), el("span", row.buncos || "–"))));
}

export const holder = ({ clothespin }) => el("p.holder", pin(), clothespin ? name(clothespin.name, 14) : el("span.soft", "No Bunco yet"));
export const scan = (title, { qr, url }, code) => el(".code", el("h2", title), el("img", { src: qr, alt: "" }), el("p.soft", url.replace("http://", "")), code && el("b", code));

export function raised({ cause }) {
  if (!cause) return null;
  const { raised, goal, currency } = cause;
  return el(".raised", el("p", el("b", money(currency, raised)), goal ? ` of ${money(currency, goal)}` : " raised"),
    goal > 0 && el(".bar", el("i", { style: { width: `${Math.min(100, (100 * raised) / goal)}%` } })));
}
