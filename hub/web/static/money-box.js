// Boxes for amounts and percentages, which take them as people type them. A browser's own would take 7,50 for 750.
import { figure } from "./kit.js";
import { field } from "./phone.js";

const SIGNED = /^(\p{L}+\.|[^\d.,]*)\s*([\d.,](?:[\d.,'’\s]*[\d.,])?)(\D*)$/u; // as in "$5", "Rs. 5" or "5 kr"
const UNITS = /^\d*$/;
const IN_THOUSANDS = /^[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*$/;
const CENTS = /([.,])(\d{0,2})$/;

/**
 * A mark with up to two figures after it is the point, and one with three parts the thousands.
 * @param {string} text such as 7.50, 7,50, 1,200 or 1.200,50
 * @returns {number | null} nothing, if it could be meant in more ways than one or in none
 */
function numberIn(text) {
  const [ending = "", point = "", cents = ""] = text.match(CENTS) ?? [];
  const units = text.slice(0, text.length - ending.length);
  const thousands = units.match(IN_THOUSANDS)?.[1];
  const isPlain = thousands ? thousands !== point : UNITS.test(units);
  return isPlain && (units || cents) ? Number(`0${units.replace(/\D/g, "")}.${cents}`) : null;
}

/**
 * @typedef {object} Kind
 * @property {(text: string) => boolean} isSign whether this may be typed before or after the figures
 * @property {number} max
 * @property {string} howToType
 */

/**
 * @param {string} text
 * @param {Kind} kind
 */
function typed(text, { isSign, max, howToType }) {
  const [, before = "", figures = "", after = ""] = text.match(SIGNED) ?? [];
  const signs = [before.trim(), after.trim()].filter(Boolean);
  const number = signs.length < 2 && signs.every(isSign) ? numberIn(figures) : null;
  const quoted = `"${text.slice(0, 20)}"`;
  if (number === null) throw new Error(`${quoted} is not ${howToType}.`);
  if (number > max) throw new Error(`${quoted} is too much. The most is ${figure(max)}.`);
  return number;
}

/**
 * What cannot be saved is taken out of the box again, so that it never seems to apply.
 * @param {string} words
 * @param {number | null} value
 * @param {(value: number | null) => unknown} save
 * @param {Kind} kind
 */
function box(words, value, save, kind) {
  /** @param {string} text */
  const read = (text) => (text ? typed(text, kind) : null);
  const shown = value === null || Number.isInteger(value) ? value : value.toFixed(2);
  return field(words, shown, save, { class: "short", inputMode: "decimal", read });
}

/**
 * @param {string} words
 * @param {number | null} value
 * @param {(value: number | null) => unknown} save
 * @param {{ currency: string, max: number }} limits
 */
export function moneyBox(words, value, save, { currency, max }) {
  const howToType = "a clear amount of money. Type it as 7.50 or 1200";
  /** @param {string} text */
  const isSign = (text) => /^(?![¢￠])\p{Sc}$/u.test(text) || text.toUpperCase() === currency.toUpperCase();
  return box(words, value, save, { isSign, max, howToType });
}

/**
 * @param {string} words
 * @param {number | null} value
 * @param {(value: number | null) => unknown} save
 */
export function percentBox(words, value, save) {
  return box(words, value, save, {
    isSign: (text) => text === "%",
    max: 100,
    howToType: "a percentage. Type it as 25 or 12.5",
  });
}
