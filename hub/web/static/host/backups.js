// Restoring a backup: a file of the host's own, or one that the hub made by itself.
/** @import { AutomaticBackup, AutomaticBackupsView } from "../views.js" */
import { downloadLink } from "../download.js";
import { count, el, listed, longDate } from "../kit.js";
import { attempt, button, close, hint, open, say } from "../phone.js";

const MOST_DAYS = 4;
const NO_FILE = new Blob(); // is given as long to be answered as any file

/**
 * A button that asks for a file.
 * @param {string} spec
 * @param {string} words
 * @param {string} accept
 * @param {(file: File) => unknown} take
 */
export function chooser(spec, words, accept, take) {
  /** @param {{ target: HTMLInputElement }} event */
  function onChange({ target }) {
    const file = target.files?.[0];
    if (file) take(file);
    target.value = "";
  }
  return el(`label.button.file${spec}`, words, el("input", { type: "file", accept, onChange }));
}

/**
 * It comes as text wherever the browser might hold a zip back.
 * @param {string} words
 */
export const saveBackup = (words) => downloadLink(isSecureContext ? "/api/backup" : "/api/backup.txt", words);

/** @param {(string | null)[]} nights */
function days(nights) {
  if (nights.length > MOST_DAYS) return count(nights.length, "night");
  return listed(nights.map((day) => (day ? longDate(day) : "a night with no date")));
}

/** @param {(string | null)[]} lost */
function whatIsLost(lost) {
  if (!lost.length) return hint("It has everything that is on this hub, so nothing is lost.");
  const words = `This hub has play or changes that the backup lacks, from ${days(lost)}.`;
  return [
    el("p.warning", `${words} Restoring takes those out of the history.`),
    saveBackup("Save this hub's backup first"),
  ];
}

/**
 * @param {Blob} file
 * @param {Record<string, string>} which names an automatic backup in the file's place
 */
async function offer(file, which = {}) {
  /** @param {Record<string, string>} more */
  const send = (more) => attempt(`/api/restore?${new URLSearchParams({ ...which, ...more })}`, file);
  say("Reading the backup…");
  const found = await send({});
  if (!found) return;
  const { nights, lost } = found;

  async function restore() {
    say("Restoring…");
    const done = await send({ losing: lost.length });
    if (!done) return;
    close();
    if (done.restored) say("The backup is restored.");
    else offer(file, which);
  }

  const upTo = nights.at(-1) ? `, up to ${longDate(nights.at(-1))}` : "";
  open("Restore this backup?", () => [
    el("p", `It holds ${count(nights.length, "night")}${upTo}.`),
    whatIsLost(lost),
    button(".main", lost.length ? "Restore, and lose those" : "Restore", restore),
  ]);
}

/** @param {string} words */
export const restoreFile = (words) => chooser("", words, ".zip,.txt", (file) => offer(file));

/** @param {AutomaticBackup} backup */
function howFar({ ended, rounds }) {
  if (ended) return "after the last round";
  return rounds ? `up to round ${rounds}` : "before round 1";
}

/**
 * @param {AutomaticBackup} backup
 * @param {number} place
 */
function automatic(backup, place) {
  const title = `${place ? "Earlier" : "Newest"}: ${backup.day ? longDate(backup.day) : "no date"}`;
  const restore = () => offer(NO_FILE, { automatic: String(backup.number) });
  return el(
    ".row",
    el("span", el("b", title), el("br"), `${count(backup.players, "player")}, ${howFar(backup)}`),
    button("", "Restore", restore),
  );
}

export async function chooseBackup() {
  /** @type {AutomaticBackupsView | undefined} */
  const found = await attempt("/api/automatic-backups");
  if (!found) return;
  const { backups } = found;
  open("Restore a backup", () => [
    hint(backups.length ? "The hub made these by itself." : "The hub has no automatic backup."),
    backups.map(automatic),
    restoreFile("Choose a file of your own"),
  ]);
}
