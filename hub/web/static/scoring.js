// Showing a table's score on a phone, and the two ways to enter it: throw by throw, or as a result.
import { MAX_POINTS } from "./constants.js";
import { TEAMS, called, count, die, el, pair, range } from "./kit.js";
import { button, closing, open, say, then, toggle, wholeNumber } from "./phone.js";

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

/**
 * The Buncos and points are optional; tapping the winners saves. `latest` gives the table as it stands, so that what
 * another phone enters meanwhile is shown, and kept unless it is changed here.
 */
export function askForResult(title, latest, save) {
  const counted = {}, typed = {};
  const counts = ({ buncos, result }) => (result?.buncos ?? buncos).map((known, seat) => counted[seat] ?? known);
  const points = ({ result }) => [0, 1].map((side) => typed[side] ?? `${result?.points?.[side] ?? ""}`);
  function won(winner) {
    const table = latest(), figures = points(table), overturns = table.result?.winner !== winner && !Object.keys(typed).length;
    try {
      return save({
        winner,
        points: overturns || !figures.some(Boolean) ? null : figures.map((text) => wholeNumber(text || "0", 0, MAX_POINTS)),
        buncos: !table.result?.buncos && `${counts(table)}` === `${table.buncos}` ? null : counts(table),
      });
    } catch (error) {
      say(error.message, { error: true });
    }
  }
  open(title, () => {
    const table = latest(), { names, result } = table, buncos = counts(table);
    const step = (seat, by, words) => button(".round.repeats", by > 0 ? "+" : "−",
      then(() => (counted[seat] = buncos[seat] + by)), { "aria-label": `One ${words} for ${called(names[seat])}`, disabled: buncos[seat] + by < 0 });
    return [
      el("h3", "Any Buncos?"),
      el("", [0, 2, 1, 3].filter((seat) => names[seat] !== null || buncos[seat]).map((seat) =>
        el(".row", el("span", called(names[seat])), step(seat, -1, "Bunco fewer"), el("output", buncos[seat]), step(seat, 1, "more Bunco")))),
      el("details", el("summary", "Points, if you know them"), [0, 1].map((side) => el("label.row", el("span", pair(names, side)),
        el("input.short", { inputMode: "numeric", value: points(table)[side], onInput: ({ target }) => (typed[side] = target.value) })))),
      el("h3", "Who won? Tap them to save."),
      TEAMS.map((team, side) => toggle(`.winners.${team}`, pair(names, side), result?.winner === team, closing(() => won(team)))),
      result && button("", "Take the typed result back", closing(() => save(null))),
    ];
  });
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
  return { bunco: "Bunco!", triple: `Triple, ${count(points, "point")}`, wipeout: "Wipeout", targets: count(points, "point"), blank: "No points" }[kind];
}
