// Importing a guest list. Its preview begins with what needs the host, and accounts for every line below that.
/** @import { ConsoleView, ImportPreview } from "../views.js" */
import { count, el, money, redraw } from "../kit.js";
import { ask } from "../link.js";
import { button, card, hint, say, sure, toggle } from "../phone.js";
import { sending } from "./hub.js";
import { ALL_KINDS, changesCard, ofKind, tallies } from "./list-changes.js";
import { Draft } from "./list-draft.js";
import { linesLeftOut, linesOfGuests, linesToCheck } from "./list-lines.js";
import { columnsCard, questions, yesOrNo } from "./list-questions.js";
import { back, chooser } from "./more.js";
import { columns } from "./wide.js";

/** @type {Draft | null} */
let draft = null;
let hasWokenTheReaders = false;

export function leaveGuestList() {
  draft = null;
}

/** @param {Draft | null} next */
export function showDraft(next) {
  if (next) location.hash = "guests";
  draft = next;
  scrollTo(0, 0);
  redraw();
}

/** @param {string} id of the import */
export function askToUndo(id) {
  const words = "The list goes back to how it was before. Whoever has checked in or paid at the door since stays.";
  sure("Undo the last import?", words, "Undo it", sending("undo_import", { id }));
}

/** @param {Blob} file */
async function preview(file) {
  const read = await Draft.of(file);
  if (location.hash === "#guests") showDraft(read);
}

function choosing() {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onSubmit(event) {
    event.preventDefault();
    preview(new Blob([event.target.list.value]));
  }
  const box = el("textarea", { name: "list", rows: 6, required: true, "aria-label": "The list" });
  return [
    back("event", "Guest list"),
    card(
      "From a file",
      hint("A CSV or Excel file, as a ticket site or a form gives it. A newer one brings the list up to date."),
      chooser(".main", "Choose a file", ".csv,.xlsx,.txt,.tsv", preview),
    ),
    card("Or paste it", el("form", { onSubmit }, box, el("button", "Preview"))),
  ];
}

/** @param {ImportPreview} preview */
const onlyAdds = ({ changes }) =>
  changes.some(({ kind }) => kind === "new") &&
  changes.every(({ kind }) => ["new", "removed", "member", "unseated"].includes(kind));

/** @param {Draft} added */
async function add(added) {
  const done = await added.add();
  if (!done) return;
  const many = done.changes.filter(({ kind }) => kind === "new").length;
  added.from.done();
  location.hash = added.from.place;
  if (added.choices.typed) say(`${count(many, "player")} added.`);
  else if (onlyAdds(done)) say(`${count(many, "guest")} added. They get a seat as they check in.`);
  else say("The list is up to date.");
}

/**
 * @param {ImportPreview} preview
 * @param {ConsoleView["setup"]["stakes"]} stakes
 */
function totals({ listed, paid }, { fee, currency }) {
  const sum = fee > 0 ? `: ${money(currency, Math.round(paid * fee * 100) / 100)}` : "";
  const payments = paid ? `${paid} ${paid === 1 ? "has" : "have"} paid${sum}.` : "Nobody is marked as paid.";
  return el("p", `That makes ${listed} on the list. ${payments}`);
}

/**
 * @param {Draft} shown
 * @param {ConsoleView} view
 */
function summary(shown, { setup }) {
  const { preview, choices } = shown;
  const { known, all_paid, lines } = preview;
  const many = ofKind(shown, "new").length;
  const who = choices.typed ? "player" : "guest";
  const leftOut = lines.filter((line) => line.left_out).length;
  const hasNames = lines.some((line) => line.guests.length);
  const allPaid = () => shown.answer({ "all paid": yesOrNo(!all_paid) });
  const words = onlyAdds(preview) ? `Add ${count(many, who)}` : "Update the list";
  return card(
    count(many, `new ${who}`),
    !hasNames && hint("No names were found. Change a line below, or say which column holds the names."),
    known > 0 && hint(`${known} more ${known > 1 ? "are" : "is"} ${choices.typed ? "here" : "on the list"} already.`),
    el(".tallies", tallies(shown), leftOut > 0 && el(".tally", el("span", "Lines left out"), el("b", leftOut))),
    hasNames && all_paid !== null && toggle(".tick.wide", "They have all paid", all_paid, allPaid),
    hasNames && totals(preview, setup.stakes),
    preview.changes_something
      ? button(".main", words, () => add(shown), { disabled: shown.waiting > 0 })
      : hasNames && hint("There is nothing to change."),
  );
}

/** @param {ConsoleView} view */
export function guestList(view) {
  if (!hasWokenTheReaders) ask("/api/spreadsheets").catch(() => {});
  hasWokenTheReaders = true;
  const shown = draft;
  if (!shown) return choosing();
  const { preview, choices } = shown;
  const isUpdate = preview.known > 0;
  const listedKinds = ALL_KINDS.filter((kind) => kind !== "kept" && (kind !== "new" || isUpdate));
  const another = !choices.typed && button("", "Choose another list", () => showDraft(null));
  return [
    back(shown.from.place, choices.typed ? "Check the names" : "Guest list"),
    preview.notes.map((note) => el("p.warning", note)),
    columns(
      [questions(shown, true), linesToCheck(shown), changesCard(shown, "kept"), summary(shown, view)],
      [listedKinds.map((kind) => changesCard(shown, kind)), linesLeftOut(shown), linesOfGuests(shown)],
      [questions(shown, false), columnsCard(shown), another],
    ),
  ];
}
