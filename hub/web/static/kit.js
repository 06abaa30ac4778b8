// How every page is drawn, and the words that they share. Names only ever become text nodes, never markup.
import { h, render } from "./vendor/preact.js";

export const $ = (id) => document.getElementById(id);

// A phone would respell names, and curl the quotes in a password.
const AS_TYPED = { autocorrect: false, spellcheck: false };

/** Describe an element by "tag.class.class", optional attributes, and children. False and null children are skipped. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  return h(tag || "div", { ...((tag === "input" || tag === "textarea") && AS_TYPED), ...attributes, class: [...classes, attributes.class].filter(Boolean).join(" ") || null }, ...children);
}

let drawing = () => null;

/** Only what differs is touched, so a score that arrives never disturbs typing or a tap. */
export const redraw = () => render(drawing(), $("app"));
export function draw(page) {
  drawing = page;
  redraw();
}

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** A die of 0 is one whose pips nobody recorded. */
export function die(value, hit = false) {
  const places = [..."012345678"].map((place) => el(PIPS[value].includes(place) ? "i.pip" : "i"));
  return el("span.die", { class: hit ? "hit" : !value && "unseen", role: "img", "aria-label": value || "another number" }, places);
}

export function dice(values, target) {
  if (values.length && !values.some(Boolean)) return el("span.triple", "a triple");
  return el("span.dice", values.map((value) => die(value, value === target)));
}

export const pin = () => el("img.pin", { src: "/static/clothespin.svg", alt: "clothespin" });
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const range = (length, first = 1) => Array.from({ length }, (_, index) => index + first);
export const listed = (things) => new Intl.ListFormat("en-GB").format(things.map(String));
export const figure = (number) => number.toLocaleString("en", { minimumFractionDigits: number.toFixed(2).endsWith(".00") ? 0 : 2 });
export const money = (currency, amount) => `${currency}${figure(amount)}`;
export const called = (name) => name ?? "Ghost";
export const pair = (names, side) => `${called(names[side])} & ${called(names[side + 2])}`;
export const TEAMS = ["us", "them"];
export const isLast = ({ round, last_round }) => last_round !== null && round >= last_round;
export const roundOf = (now) => `Round ${now.round}${now.last_round >= now.round ? ` of ${now.last_round}` : ""}`;
export const longDate = (day) => new Date(`${day}T12:00`).toLocaleDateString("en", { dateStyle: "long" });
export const ordinal = (n) => n + ({ one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(n)] ?? "th");
export const dress = (look) => (document.documentElement.dataset.colours = look.colours);
export const logo = (look) => look.logo && el("img.logo", { src: `/picture/${look.logo}`, alt: "" });

/** What a table is waiting for, in a word or two. */
export function tableStatus(table, phase) {
  if (table.winner) return "";
  if (table.scorer === "away") return "Not connected";
  if (table.held) return "Taps to place";
  if (table.asks_roller) return "Whose turn?";
  if (phase !== "seating" && table.phone && table.phone !== "awake") return table.phone === "asleep" ? "Phone asleep" : "Phone out of reach";
  if (table.question) return table.question.status;
  if (table.trouble) return table.trouble;
  if (phase === "seating") return table.ready ? "Ready ✓" : "";
  if (table.scorer === "paper") return phase === "finishing" ? "Result, please" : "On paper";
  return table.unsure ? "Throw again" : table.tie_break ? "Tie-break" : phase === "finishing" ? "Finishing" : "";
}
