// Importing a guest list, with a preview in which the host can correct the columns.
import { REPEATABLE_ROLES, ROLE_WORDS } from "../constants.js";
import { count, el, listed, redraw } from "../kit.js";
import { ask } from "../link.js";
import { attempt, button, card, choice, hint, say, then, toggle } from "../phone.js";
import { back, chooser } from "./more.js";

let file, roles, found, readers, paid = false;

export const leaveGuestList = () => ((file = roles = found = null), (paid = false));
const sendList = (more = "") => attempt(`/api/guest-list?paid=${paid}${roles ? `&roles=${roles}` : ""}${more}`, file);

async function preview(chosen, corrected) {
  [file, roles] = [chosen, corrected];
  found = (await sendList()) ?? (corrected && found);
  redraw();
}

async function add() {
  const added = await sendList("&add=true");
  if (!added) return;
  location.hash = "event";
  say(`${count(added.new, "guest")} added. They get a seat as they check in.`);
}

function column({ role, heading, cells }, at) {
  const correct = (chosen) => preview(file, found.columns.map((other, index) => (index === at ? chosen : other.role === chosen && !REPEATABLE_ROLES.includes(chosen) ? "" : other.role)));
  return (heading || cells.length > 0) && choice([heading || `Column ${at + 1}`, el("small.soft.sample", cells.join(", "))], role, ROLE_WORDS, correct);
}

export function guestList() {
  const onSubmit = (event) => (event.preventDefault(), preview(new Blob([event.target.list.value])));
  readers ??= ask("/api/spreadsheets").catch(() => {});
  if (!found) {
    return [back("event", "Guest list"),
      card("From a file", hint("A CSV or Excel file, as a ticket site or a form gives it. Import a newer one later, and only the newcomers are added."), chooser(".main", "Choose a file", ".csv,.xlsx,.txt,.tsv", preview)),
      card("Or paste it", el("form", { onSubmit }, el("textarea", { name: "list", rows: 6, required: true, "aria-label": "The list" }), el("button", "Preview")))];
  }
  return [back("event", "Guest list"),
    card(count(found.new, "new guest"),
      !found.new && !found.known && hint("No names were found. Say below which column holds them."),
      found.known > 0 && hint(`${found.known} more ${found.known > 1 ? "are" : "is"} on the list already.`),
      found.new > 0 && [el("p", found.new > found.names.length ? `${found.names.join(", ")} and ${found.new - found.names.length} more.` : `${listed(found.names)}.`),
        toggle(".tick.wide", "They have all paid", paid, then(() => (paid = !paid))), button(".main", `Add ${count(found.new, "guest")}`, add)]),
    found.notes.length > 0 && card("Left out", found.notes.map((note) => el("small", note)), found.more_notes > 0 && hint(`And ${found.more_notes} more.`)),
    card("The columns", hint("Correct any that is wrong. Only names, birthdays and who has paid are kept."), el("", found.columns.map(column))),
    button("", "Choose another list", then(leaveGuestList))];
}
