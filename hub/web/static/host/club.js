// The roster, the hosting rota and the kitty's ledger.
import { count, el } from "../kit.js";
import { button, card, choice, closing, field, hint, open, say, then, toggle } from "../phone.js";
import { hub, send, sending } from "./hub.js";
import { ledger } from "./ledger.js";
import { merging } from "./merging.js";
import { back } from "./more.js";
import { takeOff } from "./players.js";
import { seasonOf } from "./season.js";

const MOST_LISTED = 100;
let picked = null;

const byName = (a, b) => a.label.localeCompare(b.label);
const regulars = ({ players }) => players.filter((player) => player.member || !player.listed_as).sort(byName).slice(0, MOST_LISTED);

function edit(id) {
  const change = (changes) => send("change_player", { id, ...changes });
  open("Change a member", () => {
    const player = hub.view.players.find((other) => other.id === id);
    if (!player) return null;
    const others = regulars(hub.view).filter((other) => other.id !== id);
    return [
      el("", field("Name", player.name, (name) => change({ name }), { required: true }),
        choice("She is", player.member, [[true, "A member"], [false, "A substitute"]], (member) => change({ member })),
        merging(player, others)),
      button("", "Take her off the list", closing(() => takeOff(player))),
      hint("Her past nights are kept, and adding her name again brings her back."),
    ];
  });
}

function rota({ setup: { rota: order, rota_ended, day }, players }) {
  if (!order.length) return card("Who hosts", hint("Members can host in turn, one month each. The kitty then goes to whoever is next."),
    rota_ended && button("", "Bring the old rota back", sending("resume_rota")), button("", rota_ended ? "Start a new rota" : "Start a rota", sending("set_rota", { order: [] })));
  const end = async () => (await send("set_rota", { order: null })) && say("The rota is ended.", { undo: sending("resume_rota") });
  const month = (ahead) => new Date(+day.slice(0, 4), day.slice(5, 7) - 1 + ahead).toLocaleDateString("en", { month: "long", year: "numeric" });
  const pick = (at) => then(() => {
    const first = picked;
    picked = first === null ? at : null;
    if (first !== null) send("set_rota", { order: order.map((id, place) => (place === at ? order[first] : place === first ? order[at] : id)) });
  });
  return card("Who hosts", hint(picked === null ? "Tap two names to swap their months." : "Now tap whoever she swaps with."),
    el(".rota", order.map((id, at) => el(".row", el("span", month(at)), toggle("", players.find((player) => player.id === id).label, picked === at, pick(at))))),
    el(".buttons.quiet", button("", "End the rota", end)));
}

export function club(view) {
  const found = seasonOf(view), [members, substitutes] = [true, false].map((member) => regulars(view).filter((player) => player.member === member));
  const list = (title, people) => people.length > 0 && [el("h3", title), el(".actions", people.map(({ id, label }) => button("", label, () => edit(id))))];
  return [
    back("more", "Members and kitty"),
    card("The roster", hint(members.length ? "Tap a name to rename or merge it." : "Add players, and they are the club."), list(count(members.length, "member"), members), list(count(substitutes.length, "substitute"), substitutes)),
    members.length > 1 && rota(view),
    ledger(found),
  ];
}
