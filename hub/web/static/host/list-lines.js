// The lines of a list in its preview, and the dialog in which the host mends one.
/** @import { ListLine } from "../views.js" */
/** @import { Draft } from "./list-draft.js" */
import { count, el, redraw } from "../kit.js";
import { button, card, closing, hint, matches, open } from "../phone.js";
import { paged } from "./list-draft.js";

const SEARCHED_FROM = 16; // lines

/** @param {ListLine} line */
const namesOn = ({ guests, as_named }) => (guests.length ? guests : as_named);

/** A fault that leaves it out is also why it is to be checked, and is said once. @param {ListLine} line */
const remarksOn = ({ left_out, doubt }) => (doubt.includes(left_out) ? doubt : `${left_out} ${doubt}`.trim());

/**
 * @param {Draft} draft
 * @param {ListLine} line
 */
function mendLine(draft, line) {
  /** @param {string[] | null} names */
  const mend = (names) => draft.mend({ [line.key]: names });
  const { lines } = draft.preview;
  const next = lines[lines.findIndex(({ key }) => key === line.key) + 1];
  const named = namesOn(line);
  const lone = named.length === 1 && next && namesOn(next).length === 1 && !draft.preview.columns.length;
  const joined = lone && `${named[0]} ${namesOn(next)[0]}`;

  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onSubmit(event) {
    event.preventDefault();
    /** @type {string} */
    const typed = event.target.names.value;
    const names = typed.split("\n").filter((name) => name.trim());
    return closing(mend)(names);
  }

  const mayBeAName = line.text.length <= 40 && !/…@…|###/.test(line.text);
  const defaultValue = named.length || !mayBeAName ? named.join("\n") : line.text;
  const box = el("textarea", { name: "names", rows: 3, required: true, autocapitalize: "words", defaultValue });
  open(line.place, () => [
    el("p.as-written", line.text),
    (line.left_out || line.doubt) && hint(remarksOn(line)),
    el(
      "form",
      { onSubmit },
      el("label", "Who is on it? One name to a line", box),
      el("button.main", line.guests.length ? "Save" : "Put on the list"),
    ),
    line.guests.length > 0 &&
      button(
        "",
        "Leave it out",
        closing(() => mend([])),
      ),
    joined &&
      button(
        "",
        `Join the next line: ${joined}`,
        closing(() => draft.mend({ [line.key]: [joined], [next.key]: [] })),
      ),
    line.mended &&
      button(
        "",
        "Read it as it is written",
        closing(() => mend(null)),
      ),
  ]);
}

/**
 * @param {Draft} draft
 * @param {ListLine} line
 */
function lineRow(draft, line) {
  const title = namesOn(line).join(" · ") || line.text;
  const why = [line.heading && "A heading.", remarksOn(line), line.mended && !line.left_out && "You changed it."];
  const words = el(
    "span",
    el("span.cut-short", title),
    el("small.soft", `${line.place}. ${why.filter(Boolean).join(" ")}`),
  );
  const label = `Change ${line.place.toLowerCase()}`;
  return el(
    ".row",
    { key: line.key },
    words,
    button("", "Change", () => mendLine(draft, line), { "aria-label": label }),
  );
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {ListLine[]} lines
 */
const rowsOf = (draft, name, lines) => paged(draft, name, lines, (line) => lineRow(draft, line));

/** @param {Draft} draft */
export function linesToCheck(draft) {
  const lines = draft.preview.lines.filter((line) => line.doubt);
  return lines.length > 0 && card(`${count(lines.length, "line")} to check`, rowsOf(draft, "check", lines));
}

/** Headings are here too, since one of them may be a name. @param {Draft} draft */
export function linesLeftOut(draft) {
  const { lines } = draft.preview;
  const leftOut = lines.filter((line) => line.left_out);
  const headings = lines.filter((line) => line.heading);
  const parts = [
    leftOut.length > 0 && `${count(leftOut.length, "line")} left out`,
    headings.length > 0 && count(headings.length, "heading"),
  ];
  const title = parts.filter(Boolean).join(", ");
  return title && card(title, rowsOf(draft, "left out", [...leftOut, ...headings]));
}

/** @param {Draft} draft */
export function linesOfGuests(draft) {
  const lines = draft.preview.lines.filter((line) => line.guests.length);
  const guests = lines.reduce((sum, line) => sum + line.guests.length, 0);
  const found = draft.search ? lines.filter((line) => matches(line.guests.join(" "), draft.search)) : lines;
  /** @param {{ target: HTMLInputElement }} event */
  function onInput({ target }) {
    draft.search = target.value;
    redraw();
  }
  const search = {
    type: "search",
    placeholder: "Find a name",
    "aria-label": "Find a name",
    value: draft.search,
    onInput,
  };
  return (
    guests > 0 &&
    card(
      `${count(guests, "name")} on ${count(lines.length, "line")}`,
      lines.length > SEARCHED_FROM && el("input", search),
      rowsOf(draft, "guests", found),
    )
  );
}
