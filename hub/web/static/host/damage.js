// What the hub has found damaged on its disk, at the top of the console until the host has dealt with it.
/** @import { TroubleView } from "../views.js" */
import { el } from "../kit.js";
import { attempt, button, say } from "../phone.js";
import { chooseBackup } from "./backups.js";

async function mend() {
  say("Mending…");
  if (await attempt("/api/mend", new Blob())) say(null); // a file is given longer to be answered
}

/** @param {TroubleView} trouble */
function choices({ kind, words }) {
  const heard = () => attempt("/api/damage-heard", { words });
  const restore = button("", "Restore a backup", chooseBackup);
  switch (kind) {
    case "history_damaged":
      return [button(".main", "Mend them", mend), restore];
    case "history_short":
      return [restore, button("", "Go on with what is left", heard)];
    case "history_gone":
      return [restore, button("", "Start afresh", heard)];
    case "history_mended":
      return [restore, button("", "OK", heard)];
    default:
      return button("", "OK", heard);
  }
}

/** @param {TroubleView[]} troubles */
export function damage(troubles) {
  return troubles
    .filter((trouble) => trouble.damage)
    .map((trouble) =>
      el("section.card", el("p.warning", { role: "alert" }, trouble.words), el(".buttons", choices(trouble))),
    );
}
