// When a page may start a sound, a film or a wake lock: at a touch, and again on coming back into view.

/** iOS counts the end of a touch and a click, and sends no click for a touch on bare text. */
const TOUCHES = ["touchend", "click", "keydown"];

/**
 * Giving the same function again adds nothing.
 * @param {() => void} act
 */
export function atEachTouch(act) {
  for (const touch of TOUCHES) addEventListener(touch, act, { capture: true, passive: true });
}

export const isATouchScreen = navigator.maxTouchPoints > 0;
