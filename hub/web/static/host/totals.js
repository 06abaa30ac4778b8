// A group that keeps paper cards: the hub as only a bell, and each card's totals, typed once at the end.
/** @import { CardTotals, ConsoleView, TotalsView } from "../views.js" */
import { MAX_TOTAL, MAX_TOTAL_POINTS } from "../constants.js";
import { count, el, redraw } from "../kit.js";
import { button, card, close, closing, hint, matches, open, say, wholeNumber } from "../phone.js";
import { hub, link, send, sending } from "./hub.js";
import { back } from "./more.js";

/** @typedef {keyof NonNullable<CardTotals["typed"]>} Figure */

/** @type {Record<Figure, [string, string, string]>} a box's label, and the words for one and for many */
const WORDS = {
  wins: ["Wins", "win", "wins"],
  losses: ["Losses", "loss", "losses"],
  buncos: ["Buncos", "Bunco", "Buncos"],
  triples: ["Triples", "triple", "triples"],
  wipeouts: ["Wipeouts", "wipeout", "wipeouts"],
  points: ["Points", "point", "points"],
};
const MOST_ROWS = 60;
const MOST_WITHOUT_A_SEARCH = 16;
const MOST_NOTES = 4;

let search = "";

export function leaveTotals() {
  search = "";
}

/** @type {(totals: TotalsView) => Figure[]} */
const figuresOf = ({ figures }) => ["wins", "losses", "buncos", ...figures];

/** @param {TotalsView} totals */
const inOrder = ({ cards }) => [...cards].sort((a, b) => a.name.localeCompare(b.name));

/**
 * An empty box for a kind of roll means none of them. Empty points are not known.
 * @param {Figure} figure
 * @param {string} text
 */
function read(figure, text) {
  if (text.trim()) return wholeNumber(text, 0, figure === "points" ? MAX_TOTAL_POINTS : MAX_TOTAL);
  if (figure === "wins" || figure === "losses") throw new Error(`Type her ${figure} too, even if there are 0.`);
  return figure === "points" ? null : 0;
}

/**
 * Enter goes on to the next box, and from the last one saves.
 * @param {KeyboardEvent & { target: HTMLInputElement }} event
 */
function onKeyDown(event) {
  const next = event.target.closest("label")?.nextElementSibling?.querySelector("input");
  if (event.key !== "Enter" || !next) return;
  event.preventDefault();
  next.focus();
}

/**
 * The first card after hers that has no totals.
 * @param {TotalsView} totals
 * @param {CardTotals} player
 */
function nextAfter(totals, player) {
  const cards = inOrder(totals);
  const at = cards.findIndex(({ id }) => id === player.id);
  return [...cards.slice(at + 1), ...cards.slice(0, at)].find(({ expected, typed }) => expected && !typed);
}

/** @param {CardTotals} player */
function whatIsReplaced({ entered: [wins, losses] }) {
  if (wins + losses === 0) return null;
  const soFar = `${count(wins, "win")} and ${count(losses, "loss", "losses")}`;
  return hint(`Type the whole night's totals. They take the place of the ${soFar} that were entered.`);
}

/**
 * @param {TotalsView} totals
 * @param {CardTotals} player
 */
function askForTotals(totals, player) {
  const figures = figuresOf(totals);
  const goesOn = !player.typed && !search;
  /** @param {object | null} typed */
  const save = (typed) => send("type_totals", { player: player.id, totals: typed });

  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  async function onSubmit(event) {
    event.preventDefault();
    const boxes = event.target;
    try {
      const typed = Object.fromEntries(figures.map((figure) => [figure, read(figure, boxes[figure].value)]));
      if (!(await save({ ...player.typed, ...typed }))) return;
    } catch (error) {
      say(/** @type {Error} */ (error).message, { error: true });
      return;
    }
    search = "";
    const next = goesOn && nextAfter(hub.view.totals ?? totals, player);
    if (next) askForTotals(totals, next);
    else close();
  }

  async function takeBack() {
    if (!(await save(null))) return;
    close();
    say(`${player.name}'s totals are taken back.`, { undo: () => save(player.typed) });
  }

  /** @param {Figure} figure */
  function box(figure) {
    const more = { name: figure, inputMode: "numeric", autocomplete: "off", onKeyDown };
    return el("label", WORDS[figure][0], el("input", { ...more, defaultValue: `${player.typed?.[figure] ?? ""}` }));
  }

  open(`${player.name}'s card`, () => [
    whatIsReplaced(player),
    el(
      "form",
      { onSubmit },
      el(".totals-boxes", figures.map(box)),
      el("button.main", goesOn && nextAfter(totals, player) ? "Save, and go to the next card" : "Save"),
    ),
    player.typed && button("", "Take these totals back", takeBack),
  ]);
  queueMicrotask(() => /** @type {HTMLInputElement | null} */ (document.querySelector("dialog input"))?.focus());
}

/**
 * @param {TotalsView} totals
 * @param {CardTotals} player
 */
function row(totals, player) {
  const { id, name, typed, note } = player;
  const known = figuresOf(totals).flatMap((figure) => {
    const number = typed?.[figure] ?? null;
    return number === null ? [] : count(number, WORDS[figure][1], WORDS[figure][2]);
  });
  const words = el("span", name, el("small.soft", known.join(", ") || "Not typed yet"), note && el("small.gold", note));
  return button(".row.plain", [words, typed && !note && el("b.good", "✓")], () => askForTotals(totals, player), {
    key: id,
  });
}

/** @param {TotalsView} totals */
function notes({ notes: all }) {
  const shown = all.slice(0, MOST_NOTES).map((note) => el("p.note", note));
  return [shown, all.length > MOST_NOTES && hint(`There are notes on ${count(all.length - MOST_NOTES, "more card")}.`)];
}

/** @param {{ target: HTMLInputElement }} event */
function onSearch({ target }) {
  search = target.value;
  redraw();
}

/**
 * The page on which they are typed.
 * @param {ConsoleView} view
 */
export function totalsPage({ totals }) {
  const top = back("play", "The cards' totals");
  if (!totals) return [top, card("The game is still on", link(".button.main", "play", "Back to the game"))];
  const found = inOrder(totals).filter(({ name }) => matches(name, search));
  /** @param {CardTotals[]} cards */
  const rows = (cards) => [
    el(
      ".roll",
      cards.slice(0, MOST_ROWS).map((player) => row(totals, player)),
    ),
    cards.length > MOST_ROWS && hint(`And ${cards.length - MOST_ROWS} more. Type a few letters to find one.`),
  ];
  const playing = found.filter(({ expected }) => expected || search);
  const others = found.filter(({ expected }) => !(expected || search));
  const finder = {
    type: "search",
    placeholder: "Find a name",
    "aria-label": "Find a name",
    value: search,
    onInput: onSearch,
  };
  const allAreIn = totals.cards.every(({ expected, typed }) => typed || !expected);
  return [
    top,
    hint("Tap a name, and type the totals from her card. Tap it again to correct them."),
    totals.cards.length > MOST_WITHOUT_A_SEARCH && el("input", finder),
    el(
      "section.card",
      rows(playing),
      others.length > 0 && el("details", el("summary", "Someone who is not ticked as here"), rows(others)),
    ),
    notes({
      ...totals,
      notes: totals.notes.filter((note) => !playing.slice(0, MOST_ROWS).some((each) => each.note === note)),
    }),
    link(allAreIn ? ".button.main" : ".button", "play", "Go to the prizes"),
  ];
}

/**
 * Above the prizes, wherever they go by totals or have nothing else to go by.
 * @param {ConsoleView} view
 */
export function totalsBeforeThePrizes({ now, totals }) {
  if (!totals) return null;
  if (totals.cards.some(({ typed }) => typed)) {
    return (
      totals.notes.length > 0 && card("Check the totals", notes(totals), link(".button", "totals", "Go to the cards"))
    );
  }
  const nothingWasEntered = totals.cards.every(({ entered: [wins, losses] }) => wins + losses === 0);
  if (!(now.on_paper || nothingWasEntered)) return null;
  return card(
    "Paper cards",
    hint("The prizes go by the totals that you type."),
    link(".button.main", "totals", "Type the totals"),
  );
}

/** @param {ConsoleView} view */
export function totalsLink({ totals }) {
  return link(
    ".button",
    "totals",
    totals?.cards.some(({ typed }) => typed) ? "Correct the totals" : "Totals from paper cards",
  );
}

async function goToTheTotals() {
  const done = await send("end_night", { id: hub.view.now.night });
  if (done) location.hash = "totals";
  return done;
}

/** @param {ConsoleView} view */
export function paperCardsButton({ now }) {
  const ask = () =>
    open("Paper cards", () => [
      el("p", "Everyone keeps her own card, and you type its totals once, at the end."),
      button(".main", "We have finished: type the totals", closing(goToTheTotals)),
      button("", "We are playing: only ring the bell", closing(sending("keep_on_paper", { on: true }))),
    ]);
  return !now.on_paper && button("", "We keep paper cards", ask);
}

/** In place of the tables, while the hub is only a bell. */
export function onlyABell() {
  return card(
    "Paper cards tonight",
    hint("The hub rings the bell and waits for no results. People find their own seats."),
    button("", "We have finished: type the totals", goToTheTotals),
    el(".buttons.quiet", button("", "Enter each round after all", sending("keep_on_paper", { on: false }))),
  );
}

/**
 * For a game that goes on after totals were typed.
 * @param {ConsoleView} view
 */
export function totalsStand({ has_totals }) {
  return has_totals && el("p.note", "The typed totals stand. Whatever is played from here on is added to them.");
}
