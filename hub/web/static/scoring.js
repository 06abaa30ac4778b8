// Showing a table's score on a phone, and the keys that enter a throw.
import { TEAMS, called, count, die, el, range } from "./kit.js";
import { button, toggle } from "./phone.js";
import { turnOf } from "./seats.js";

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

/** The two teams with their points. With `choose`, a name is a button that gives her the dice. */
export function teams({ names, points, winner, roller }, choose) {
  const name = (seat) => (seat === roller ? turnOf(names, seat) : called(names[seat - 1]));
  return el(".teams", TEAMS.map((team, side) => el(`.team.${team}`,
    el(".pair", [side + 1, side + 3].map((seat) => choose
      ? toggle(".seat", name(seat), seat === roller, () => seat !== roller && choose(seat), { class: seat === roller && "rolls" })
      : el("span.seat", { class: seat === roller && "rolls" }, name(seat)))),
    winner === team && el("span.badge", "Won"), points && el("b.points", points[side]))));
}

export function worth({ kind, points }) {
  return { bunco: "Bunco!", triple: `Triple, ${count(points, "point")}`, wipeout: "Wipeout", targets: count(points, "point"), blank: "No points" }[kind];
}
