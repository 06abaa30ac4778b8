// A box shows only what the hub has saved. Its default value is the view's, so that is what it always goes back to.

/** @typedef {HTMLInputElement | HTMLSelectElement} Box */

export const NEW_VIEW_MS = 1000; // a saved value comes back in a view, which may follow the hub's answer

/** @param {Box} box */
export function putBack(box) {
  if (box instanceof HTMLInputElement) box.value = box.defaultValue;
  else for (const option of box.options) option.selected = option.defaultSelected;
}

/**
 * Mark a list while its change is on the way, and then leave it showing the hub's value, whatever came of the change.
 * A new value replaces the list. So one that is still there was refused, got no answer, or was tidied into the old value.
 * @param {HTMLSelectElement} box
 * @param {unknown} saving a promise of the hub's answer, or of nothing; any other kind of box is the page's own affair
 */
export async function whileSaving(box, saving) {
  if (!(saving instanceof Promise)) return;
  const sent = box.value;
  box.setAttribute("aria-busy", "true");
  const saved = await saving;
  box.removeAttribute("aria-busy");
  if (saved) await new Promise((resolve) => setTimeout(resolve, NEW_VIEW_MS));
  const changedSince = box.value !== sent;
  if (!changedSince) putBack(box);
}

/** @type {((words: string) => void) | null} */
let listener = null;

/** Who is to hear, in place of the host, if a request that is being made now is refused. */
export const quietListener = () => listener;

/**
 * The requests that `act` makes at once raise no message and ask no question.
 * @template T
 * @param {(words: string) => void} hearRefusal
 * @param {() => T} act
 */
export function quietly(hearRefusal, act) {
  listener = hearRefusal;
  try {
    return act();
  } finally {
    listener = null;
  }
}
