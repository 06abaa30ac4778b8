// Every file that is saved from the hub. A page cannot see whether the browser kept one, so it never says that it did.
import { el } from "./kit.js";
import { NO_ANSWER } from "./link.js";
import { button, close, hint, open, say } from "./phone.js";

const KEPT_MS = 600_000; // time enough to answer the browser's own question

const isSafari = navigator.vendor.startsWith("Apple"); // as every browser on an iPhone is, underneath
const TO_KEEP_IT = isSafari ? "Download" : "Keep";

/** Over plain HTTP, Chrome saves only text without asking. */
const mayBeHeldBack = (/** @type {string} */ name) => !(isSafari || isSecureContext || /\.(csv|txt)$/.test(name));

/**
 * All of it is fetched first, so that neither a refusal nor half a file is ever saved under its name.
 * @param {string} url
 */
async function fetched(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error((await response?.json().catch(() => null))?.error ?? NO_ANSWER);
  const content = await response.blob().catch(() => null);
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (!(content && name)) throw new Error(NO_ANSWER);
  return { name, content };
}

/** @param {{ name: string, content: Blob }} file */
function handToTheBrowser({ name, content }) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {string} name */
function sayWhatToTap(name) {
  if (!mayBeHeldBack(name)) return say(`Look for ${name} in your downloads. If the browser asks, tap ${TO_KEEP_IT}.`);
  open("It may not be saved yet", () => [
    el("p", "Chrome holds this kind of file back, and calls it insecure. It comes from your own hub, and is safe."),
    el("p", "Open the browser's downloads, find ", el("b", name), " and tap ", el("b", "Keep"), "."),
    hint("A CSV file is saved without that, and opens in any spreadsheet."),
    button(".main", "OK", close),
  ]);
}

/**
 * @param {string} url
 * @param {string} words
 */
export function downloadLink(url, words) {
  /** @param {Event} event */
  async function onClick(event) {
    event.preventDefault();
    say("Making the file…");
    try {
      const file = await fetched(url);
      handToTheBrowser(file);
      sayWhatToTap(file.name);
    } catch (error) {
      say(`Nothing was saved. ${/** @type {Error} */ (error).message}`, { error: true });
    }
  }
  return el("a.button", { href: url, download: "", onClick }, words);
}
