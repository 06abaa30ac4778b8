// The table from above. Each edge of the screen speaks to the chair beyond it, and the middle to all four.
import { called, die, el, range, redraw, TEAMS } from "../kit.js";
import { toggle } from "../phone.js";
import { turnOf } from "../seats.js";
import { url } from "./here.js";

const EDGES = ["near", "left", "far", "right"]; // clockwise, as the seats are
const QUARTER_TURNS = `${url}/quarter-turns`;
const DIGIT = { width: 60, height: 72, margin: 3, bar: 6 }; // in a numeral's own units, of which its font has 100

const quarterTurns = () => Number(localStorage.getItem(QUARTER_TURNS));

/** For a screen whose foot does not lie towards seat 1. */
export function turnTheNames() {
  localStorage.setItem(QUARTER_TURNS, `${(quarterTurns() + 1) % EDGES.length}`);
  redraw();
}

/**
 * @typedef {object} Chairs
 * @property {(string | null)[]} names
 * @property {number | null} roller
 * @property {(seat: number) => unknown} note what else each is told
 * @property {string | null} [winner]
 * @property {((seat: number) => unknown) | null | false} [choose] gives her the dice
 * @property {boolean} [beckons] a name must be tapped
 * @property {number[]} [only] the seats that can be, unless all can
 */

/**
 * @param {Chairs} chairs
 * @param {number} seat
 */
function plate({ names, roller, note, winner, choose, beckons, only }, seat) {
  const isOnOffer = only?.includes(seat) ?? true;
  const team = TEAMS[(seat - 1) % 2];
  const rolls = seat === roller;
  const spec = `.plate.${team}.${EDGES[(seat - 1 + quarterTurns()) % EDGES.length]}`;
  const name = el(
    "b.name",
    { class: rolls && "rolls" },
    el("span.partner", rolls ? turnOf(names, seat) : called(names[seat - 1])),
  );
  const face = el("span.face", name, el("span.says", note(seat)));
  const states = {
    class: [rolls && "lit", winner === team && "won", beckons && isOnOffer && "beckons"].filter(Boolean).join(" "),
  };
  return choose && isOnOffer ? toggle(spec, face, rolls, () => rolls || choose(seat), states) : el(spec, states, face);
}

/**
 * Her own team's points come first.
 * @param {number[] | null} points
 * @param {number} seat
 */
export function ownScore(points, seat) {
  const side = (seat - 1) % 2;
  return points && [el("b", points[side]), ` to ${points[1 - side]}`];
}

/**
 * It fills whatever room it is given. A bar under it tells 6 from 9, and 12 from 21, across the table.
 * @param {number} points
 * @param {number} digits
 */
function numeral(points, digits) {
  const { width, height, margin, bar } = DIGIT;
  const whole = digits * width + 2 * margin;
  const own = `${points}`.length * width - 4 * margin;
  const baseline = height + margin;
  const drawn = el(
    "svg",
    { viewBox: `0 0 ${whole} ${baseline + 3 * margin + bar}`, role: "img", "aria-label": points },
    el("text.points", { x: whole / 2, y: baseline }, points),
    el("rect", { x: (whole - own) / 2, y: baseline + 2 * margin, width: own, height: bar, rx: bar / 2 }),
  );
  return el(".numeral", drawn);
}

/**
 * On one line, on which a long name gives way and a short one does not.
 * @param {(string | null)[]} names
 * @param {number} side
 */
const partners = (names, side) => [
  el("span.partner", called(names[side])),
  " & ",
  el("span.partner", called(names[side + 2])),
];

/**
 * @param {{ names: (string | null)[], points: number[] | null, winner: string | null }} table
 * @param {((side: number) => unknown) | null} [keysOf]
 */
export function scores({ names, points, winner }, keysOf = null) {
  const digits = `${Math.max(...(points ?? [0]))}`.length;
  const halves = TEAMS.map((team, side) =>
    el(
      `section.half.${team}`,
      { class: winner && (winner === team ? "won" : "lost") },
      el("h2.partners", partners(names, side), winner === team && el("span.badge", "Won")),
      points ? numeral(points[side], digits) : el(".numeral"),
      keysOf?.(side),
    ),
  );
  return el(".halves", { class: keysOf && "counting" }, halves);
}

/**
 * A die looks the same from every side, so the target stands in each corner.
 * @param {number} target
 * @param {Chairs} chairs
 * @param {unknown} middle
 */
export function felt(target, chairs, middle) {
  return el(
    ".felt",
    range(4).map((corner) => el(`.corner.corner-${corner}`, { "aria-hidden": "true" }, die(target, true))),
    range(4).map((seat) => plate(chairs, seat)),
    el(".middle", middle),
  );
}
