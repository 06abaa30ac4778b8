// The box into which the host types or pastes names. Anything but one name to a line gets a preview first.
import { el, listed } from "../kit.js";
import { say } from "../phone.js";
import { showDraft } from "./guest-list.js";
import { hub, send } from "./hub.js";
import { Draft } from "./list-draft.js";

const MOST_NAMED = 4;
let inPreview = ""; // so that it is still in the box if she comes back

function forget() {
  inPreview = "";
}

/**
 * @param {string} names
 * @param {Draft} draft
 */
async function addAtOnce(names, { preview }) {
  const typed = new Set(preview.lines.map(({ guests }) => guests[0].toLowerCase()));
  const known = hub.view.players.filter((player) => player.present && typed.has(player.name.toLowerCase()));
  if (!(await send("add_players", { names }))) return false;
  const who = known.length > MOST_NAMED ? `${known.length} of them` : listed(known.map((player) => player.label));
  if (known.length) say(`Here already, and not added twice: ${who}. For a namesake, add an initial.`);
  return true;
}

/** @param {SubmitEvent & { target: HTMLFormElement }} event */
async function onSubmit(event) {
  event.preventDefault();
  /** @type {HTMLTextAreaElement} */
  const box = event.target.names;
  const names = box.value;
  const draft = await Draft.of(new Blob([names]), { typed: true, correcting: !hub.showsNextNight });
  if (!draft) return;
  if (!draft.preview.plain) {
    inPreview = names;
    draft.from = { place: location.hash.slice(1) || "play", done: forget };
    showDraft(draft);
  } else if (await addAtOnce(names, draft)) {
    forget();
    box.value = "";
  }
}

/**
 * @param {number} rows
 * @param {string} [spec] of its button
 */
export function addPlayers(rows, spec = "") {
  const box = el("textarea", { name: "names", rows, required: true, autocapitalize: "words", defaultValue: inPreview });
  return el(
    "form",
    { onSubmit },
    el("label", "Type or paste names, one to a line", box),
    el(`button${spec}`, "Add players"),
  );
}
