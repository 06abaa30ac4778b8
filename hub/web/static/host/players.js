// Who has come and who has paid.
import { count, el } from "../kit.js";
import { button, card, closing, field, hint, matches, open, say, then, toggle } from "../phone.js";
import { addPlayers } from "./add-players.js";
import { MONTHS, birthdayBoxes } from "./birthday.js";
import { askIfAway } from "./coming-back.js";
import { hub, send, sending } from "./hub.js";
import { columns, isWide } from "./wide.js";

const mostRows = () => (isWide() ? 160 : 60);
let search = "";

export async function takeOff({ id, label, present, paid }) {
  const done = await send("change_player", { id, retired: true });
  if (done) say(`${label} is off the list${paid ? ", and no longer counts as paid" : ""}.`, { undo: sending("change_player", { id, retired: false, present, paid }) });
  return done;
}

function edit({ id }) {
  const birthday = birthdayBoxes();
  open("Change a player", () => {
    const player = hub.view.players.find((other) => other.id === id);
    return player && [el("",
      field("Name", player.name, (name) => send("change_player", { id, name }), { required: true }),
      birthday(player)),
      button("", "Take her off the list", closing(() => takeOff(player)))];
  });
}

function row(player, { now, setup }) {
  const { id, label, name, present, paid, birthday, table } = player, change = (changes) => () => send("change_player", { id, ...changes });
  const notes = [
    label !== name && "Tap to add an initial",
    present && now.phase !== "prizes" && (table ? `Table ${table}` : "Waiting for a seat"),
    setup.rules.first_roller === "birthday" && (birthday ? `${birthday[1]} ${MONTHS[birthday[0] - 1].slice(0, 3)}` : "Add birthday"),
  ];
  return el(".row.player", { key: id },
    button(".plain", [label, el("small.soft", notes.filter(Boolean).join(" · "))], () => edit(player)),
    toggle(".tick", "Here", present, !present && hub.view.ask_if_away.includes(id) ? () => askIfAway(id, label) : change({ present: !present }), { "aria-label": `${label} is here` }),
    setup.stakes.fee > 0 && toggle(".tick", "Paid", paid, change({ paid: !paid }), { "aria-label": `${label} has paid` }));
}

export function players(view) {
  const all = view.players, here = all.filter((player) => player.present), paid = all.filter((player) => player.paid);
  const found = all.filter((player) => matches(player.label, search)).sort((a, b) => a.label.localeCompare(b.label));
  return columns(
    all.length > 0 && card(`${count(here.length, "player")} here${view.setup.stakes.fee ? `, ${paid.length} paid` : ""}`,
      view.now.played > 0 && hint("Untick someone who leaves, and a ghost takes her seat. Tables open and close by themselves."),
      (all.length > 16 || search) && el("input", { type: "search", placeholder: "Find a name", "aria-label": "Find a name", value: search, onInput: then(({ target }) => (search = target.value)) }),
      el(".roll", found.slice(0, mostRows()).map((player) => row(player, view))),
      found.length > mostRows() && hint(`And ${found.length - mostRows()} more. Type a few letters to find one.`)),
    el("section.card", { key: "add" }, el("h2", view.now.played ? "Add a late arrival" : "Add players"), addPlayers(3)),
  );
}
