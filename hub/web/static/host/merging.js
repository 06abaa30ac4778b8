// Two entries on the roster that are one person, and two that turn out not to be.
/** @import { PlayerView } from "../views.js" */
import { el } from "../kit.js";
import { command } from "../moves.js";
import { button, choice, close, open, say, sure } from "../phone.js";
import { hub } from "./hub.js";

const WHOLE_HISTORY_MS = 120_000; // a small hub reads years of nights slowly

/**
 * @param {"merge" | "separate"} what
 * @param {object} details
 */
const send = (what, details) => command(`/api/${what}`, { do: what, ...details }, WHOLE_HISTORY_MS);

/**
 * @param {PlayerView} player
 * @param {PlayerView} into
 */
function askToMerge(player, into) {
  const words = `${player.label} and ${into.label} become one player, called ${into.label}, with the nights of both.`;
  const twoFees =
    player.paid && into.paid && el("p.warning", "Both are ticked as paid. As one player they count as one fee.");
  async function merge() {
    if (!(await send("merge", { id: player.id, into: into.id }))) return;
    close();
    say(`They are one player now. To separate them again, tap ${into.name}.`);
  }
  open(`Merge with ${into.label}?`, () => [el("p", words), twoFees, button(".main", "Merge them", merge)]);
}

/**
 * @param {PlayerView} player
 * @param {PlayerView["merged"][number]} entry
 */
function mergedRow(player, entry) {
  const other = entry.name === player.name ? "another entry" : entry.name;
  const words = "Each gets back her own name, and her nights from before the merge.";
  const separate = () => send("separate", { id: entry.id });
  const askFirst = () => sure(`Separate ${player.label} from ${other}?`, words, "Separate them", separate);
  return el(".row", { key: entry.id }, el("span", `Merged with ${other}`), button("", "Separate", askFirst));
}

/**
 * @param {PlayerView} player
 * @param {PlayerView[]} others
 */
export function merging(player, others) {
  /** @param {number | null} id */
  function chosen(id) {
    const into = hub.view.players.find((other) => other.id === id);
    if (into) askToMerge(player, into);
  }
  const options = [[null, "Nobody else"], ...others.map((other) => [other.id, other.label])];
  return [choice("Same person as", null, options, chosen), player.merged.map((entry) => mergedRow(player, entry))];
}
