// The box into which the host types or pastes names.
import { el, listed } from "../kit.js";
import { say } from "../phone.js";
import { hub, send } from "./hub.js";

/** @param {SubmitEvent & { target: HTMLFormElement }} event */
async function onSubmit(event) {
  event.preventDefault();
  /** @type {string} */
  const names = event.target.names.value;
  const typed = new Set(names.split(/[\n,;]/).map((name) => name.trim().toLowerCase()));
  const known = hub.view.players.filter((player) => player.present && typed.has(player.name.toLowerCase()));
  if (!(await send("add_players", { names }))) return;
  event.target.reset();
  const who = known.length > 4 ? `${known.length} of them` : listed(known.map((player) => player.label));
  if (known.length) say(`Here already, and not added twice: ${who}. For a namesake, add an initial.`);
}

/**
 * @param {number} rows
 * @param {string} [spec] of its button
 */
export function addPlayers(rows, spec = "") {
  const box = el("textarea", { name: "names", rows, required: true, autocapitalize: "words" });
  return el(
    "form",
    { onSubmit },
    el("label", "Type or paste names, one to a line", box),
    el(`button${spec}`, "Add players"),
  );
}
