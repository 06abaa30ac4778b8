// The door of a large event. Several volunteers can have it open at once.
/** @import { CheckInView, GuestView } from "./views.js" */
import { count, draw, dress, el, listed, logo, redraw } from "./kit.js";
import { follow } from "./link.js";
import { command } from "./moves.js";
import { button, card, folded, hint, matches, overlays, say, sure, then, toggle } from "./phone.js";

const MOST_ROWS = 25;
const MOST_FRIENDS = 4;
const NEXT_NIGHT = "The last night is over, and this is the next one's list. Take any late payment to the host.";

/** @type {CheckInView} */
let view;
let search = "";
/** @type {Map<number, string> | null} those picked so far, while friends are being picked */
let friends = null;
/** @type {number[]} the friends who were seated last, whose table is shown until the next search */
let justSeated = [];

/**
 * @param {string} what
 * @param {object} details
 */
const send = (what, details) => command("/api/check-in", { do: what, ...details });

/**
 * @param {GuestView} guest
 * @param {Map<number, string>} picked
 */
function pickButton({ id, label }, picked) {
  const pick = then(() => picked.delete(id) || picked.set(id, label));
  const disabled = picked.size === MOST_FRIENDS && !picked.has(id);
  return toggle(".tick", "Pick", picked.has(id), pick, { "aria-label": `Pick ${label}`, disabled });
}

/** @param {GuestView} guest */
function ticks({ id, label, present, paid }) {
  const pay = () => send("mark_paid", { id, paid: !paid });
  const arrive = () => send("check_in", { id, present: !present });
  return [
    view.fee && toggle(".tick", "Paid", paid, pay, { "aria-label": `${label} has paid` }),
    toggle(".tick", "Here", present, arrive, { "aria-label": `${label} is here` }),
  ];
}

/** @param {GuestView} guest */
function row(guest) {
  const { id, label, formerly, present, table } = guest;
  const where = present && el("b.gold.table", table ? `Table ${table}` : "Gets a seat shortly");
  const oldName = formerly && !matches(label, search) && search && el("small.soft", `Was listed as ${formerly}`);
  return el(
    ".row",
    { key: id },
    el("span", label, oldName, where),
    friends ? pickButton(guest, friends) : ticks(guest),
  );
}

/** @param {GuestView[]} found */
function walkIn(found) {
  // As the hub will store it, so that both count the same namesakes.
  const name = search
    .normalize("NFC")
    .replace(/[\ufeff\u200b]/g, "")
    .trim()
    .replace(/\s+/g, " ");
  if (name.length < 2) return null;
  const namesakes = view.guests.filter((guest) => folded(guest.name) === folded(name)).length;
  const add = () => send("walk_in", { name, namesakes });
  const doubt = `The list has ${count(found.length, "guest")} with a name like that. Add her only if she is someone else.`;
  const askFirst = () => sure(`Add "${name}"?`, doubt, "Add her", add);
  return button("", namesakes ? `Add another ${name}` : `Add ${name} as a walk-in`, found.length ? askFirst : add);
}

/** @param {Map<number, string> | null} picked */
function setFriends(picked) {
  friends = picked;
  redraw();
}

/** @param {Map<number, string>} picked */
function friendsCard(picked) {
  const ids = [...picked.keys()];
  const names = listed([...picked.values()]);
  async function seat() {
    if (!(await send("seat_together", { ids }))) return;
    friends = null;
    search = "";
    justSeated = ids;
    say(`${names} are checked in, at one table.`);
  }
  return card(
    "Friends at one table",
    hint(names || "Find and pick two to four people."),
    el(
      ".buttons",
      button(".main", "Seat them", seat, { disabled: ids.length < 2 }),
      button("", "Cancel", () => setFriends(null)),
    ),
  );
}

function searchBox() {
  /** @param {{ target: HTMLInputElement }} event */
  function onInput({ target }) {
    search = target.value;
    redraw();
  }
  function next() {
    search = "";
    justSeated = [];
    redraw();
    document.querySelector("input")?.focus();
  }
  const box = el("input", {
    type: "search",
    placeholder: "Type a guest's name",
    "aria-label": "Guest's name",
    autocapitalize: "words",
    autocomplete: "off",
    value: search,
    onInput,
  });
  return el(".find", box, search && button("", "Next", next));
}

/** Someone whose own name begins so comes before a guest of hers, or a match in the middle of a word. */
function guestsFound() {
  const typed = folded(search).trim();
  if (!typed) return view.guests.filter((guest) => justSeated.includes(guest.id));
  /** @param {GuestView} guest */
  const rank = (guest) => (folded(guest.label).startsWith(typed) ? 0 : 1);
  return view.guests
    .filter(({ label, formerly }) => matches(label, search) || (formerly && matches(formerly, search)))
    .sort((a, b) => rank(a) - rank(b) || a.label.localeCompare(b.label));
}

/** @param {GuestView[]} found */
function results(found) {
  if (!found.length) {
    const advice = "Nobody of that name is on the list. Try her surname, or the name of whoever bought her ticket.";
    return search.trim() && hint(advice);
  }
  const more = found.length > MOST_ROWS && hint(`And ${found.length - MOST_ROWS} more. Keep typing.`);
  return el(".card", el("", found.slice(0, MOST_ROWS).map(row)), more);
}

function page() {
  const { guests, look, started } = view;
  const here = guests.filter((guest) => guest.present).length;
  const found = guestsFound();
  return el(
    "main",
    el(
      "header.top",
      el("h1", "Check-in", el("small.soft", `${here} of ${count(guests.length, "guest")} here`)),
      logo(look),
    ),
    view.is_next && el("p.warning", NEXT_NIGHT),
    searchBox(),
    friends && friendsCard(friends),
    results(found),
    !friends && walkIn(found),
    !(friends || started) && button("", "Seat friends together", () => setFriends(new Map())),
  );
}

draw(() => view && [page(), overlays()]);
follow("/api/guests", (next) => {
  view = next;
  if (view.started) friends = null;
  dress(view.look);
});
