// A box shows only what the hub has saved. Its default value is the view's, so that is what it always goes back to.

/** @typedef {HTMLInputElement | HTMLSelectElement} Box */

const NEW_VIEW_MS = 1000; // a saved value comes back in a view, which may follow the hub's answer

/** @param {Box} box */
export function putBack(box) {
  if (box instanceof HTMLInputElement) box.value = box.defaultValue;
  else for (const option of box.options) option.selected = option.defaultSelected;
}

/**
 * Mark a box while its change is on the way, and then leave it showing the hub's value, whatever came of the change.
 * A new value replaces the box. So one that is still there was refused, got no answer, or was tidied into the old value.
 * @param {Box} box
 * @param {unknown} saving a promise of the hub's answer, or of nothing; any other kind of box is the page's own affair
 */
export async function whileSaving(box, saving) {
  if (!(saving instanceof Promise)) return;
  const sent = box.value;
  box.setAttribute("aria-busy", "true");
  const saved = await saving;
  box.removeAttribute("aria-busy");
  if (saved) await new Promise((resolve) => setTimeout(resolve, NEW_VIEW_MS));
  const typedInSince = box.value !== sent;
  if (!typedInSince) putBack(box);
}

/**
 * A box saves when it is left, and a phone does not leave it for a tap on a button or when its screen is locked.
 * @param {Event} event
 */
function leaveTheBox({ target }) {
  const box = document.activeElement;
  const row = box instanceof HTMLInputElement && box.closest("label.row");
  if (row && !(target instanceof Node && row.contains(target))) box.blur();
}

document.addEventListener("click", leaveTheBox, true);
document.addEventListener("visibilitychange", leaveTheBox);
