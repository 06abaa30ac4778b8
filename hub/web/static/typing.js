// A box saves when the typist pauses, since a phone may never leave it. What she has typed so far may be only a
// beginning, so a pause never touches her text, raises a message or asks a question. Leaving the box does those, and
// if its last text cannot be saved, whatever the pauses saved is taken back.
import { NEW_VIEW_MS, putBack, quietly } from "./saving.js";

const PAUSE_MS = 800;
const LONG_PAUSE_MS = 2500; // for a text that is shorter than the old one, such as the 1 of 120
const ECHO_MS = 3000; // a new value that comes this soon after a save is that save's own

/**
 * @typedef {object} Purpose
 * @property {(text: string) => unknown} read gives the value that a text means, or throws an error that says why not
 * @property {(value: any) => unknown} save gives a promise of the hub's answer, unless the value is the page's own
 * @property {(words: string) => void} complain
 * @property {(text: string) => string | false} [harm] what a text would do that is too much to risk at a mere pause
 */

/** @type {Map<HTMLInputElement, Edit>} */
const edits = new Map();

/** One visit to a box, from the first key until it is left. */
class Edit {
  /**
   * @param {HTMLInputElement} box
   * @param {Purpose} purpose
   */
  constructor(box, purpose) {
    this.box = box;
    this.purpose = purpose;
    this.original = box.defaultValue;
    /** @type {string | null} the text that the hub is known to have */
    this.saved = null;
    this.hasSent = false;
    this.answeredAt = 0;
    /** @type {Promise<unknown>} */
    this.underWay = Promise.resolve();
    this.timer = 0;
  }

  /** @param {string} words shown under the box's label */
  note(words) {
    this.box.parentElement?.querySelector("span")?.setAttribute("data-note", words);
  }

  typed() {
    clearTimeout(this.timer);
    this.box.setAttribute("aria-busy", "true");
    this.note("");
    const mayGoOn = this.box.value.trim().length < this.original.length;
    this.timer = setTimeout(() => this.paused(), mayGoOn ? LONG_PAUSE_MS : PAUSE_MS);
  }

  async paused() {
    const text = this.box.value;
    const isStillSo = () => edits.get(this.box) === this && this.box.value === text;
    await this.underWay;
    if (!isStillSo()) return;
    const harm = this.purpose.harm?.(text.trim());
    let refusal = harm ? `${harm} Tap outside the box if you mean it.` : "";
    /** @param {string} words */
    const noteRefusal = (words) => {
      refusal = words;
    };
    const isSaved = !harm && (await quietly(noteRefusal, () => this.send(text, noteRefusal)));
    if (!isStillSo()) return;
    this.box.removeAttribute("aria-busy");
    this.note(isSaved ? "" : `Not saved. ${refusal}`);
  }

  /**
   * @param {string} text
   * @param {(words: string) => void} complain
   * @returns {Promise<boolean>} whether the hub now has it
   */
  async send(text, complain) {
    if (text === this.saved) return true;
    let value;
    try {
      value = this.purpose.read(text.trim());
    } catch (error) {
      complain(/** @type {Error} */ (error).message);
      return false;
    }
    this.saved = null;
    this.hasSent = true;
    const answer = this.purpose.save(value);
    this.underWay = Promise.resolve(answer);
    const isSaved = !(answer instanceof Promise) || Boolean(await answer);
    this.answeredAt = performance.now();
    this.saved = isSaved ? text : null;
    return isSaved;
  }

  /** The last text goes at once, ahead of whatever she has tapped. It goes again if it overtook an earlier one. */
  async sendTheLastText() {
    const text = this.box.value;
    const earlier = this.underWay;
    const isSaved = await this.send(text, this.purpose.complain);
    await earlier;
    return isSaved && this.send(text, this.purpose.complain);
  }

  async left() {
    const { box, hasSent: pausesHaveSent } = this;
    const text = box.value;
    clearTimeout(this.timer);
    edits.delete(box);
    this.note("");
    box.setAttribute("aria-busy", "true");
    const isSaved = await this.sendTheLastText();
    if (edits.has(box)) return;
    box.removeAttribute("aria-busy");
    if (!isSaved && pausesHaveSent) await this.takeBack();
    if (isSaved) await new Promise((resolve) => setTimeout(resolve, NEW_VIEW_MS));
    if (!edits.has(box) && box.value === text) putBack(box);
  }

  /** Quietly, so that the reason for it stays on the screen. */
  takeBack() {
    const ignore = () => {};
    return quietly(ignore, () => this.send(this.original, ignore));
  }

  /** Whether all that she typed was saved a while ago, so that a new value must be from another phone. */
  isAtRest() {
    return this.box.value === this.saved && performance.now() - this.answeredAt > ECHO_MS;
  }
}

/** @type {WeakMap<HTMLInputElement, string>} */
const latestValues = new WeakMap();

/** @param {HTMLInputElement} box */
function showANewValue(box) {
  if (latestValues.get(box) === box.defaultValue) return;
  latestValues.set(box, box.defaultValue);
  if (edits.get(box)?.isAtRest()) edits.delete(box);
  if (!edits.has(box)) putBack(box);
}

/** Whether a box is in use, and so must not be taken off the page for what has been typed so far. */
export const isTyping = () => edits.size > 0;

/**
 * The attributes that make an input save itself.
 * @param {unknown} value the one that is saved
 * @param {Purpose} purpose
 */
export function savingAsTyped(value, purpose) {
  /** @param {{ target: HTMLInputElement }} event */
  function onInput({ target }) {
    const edit = edits.get(target) ?? new Edit(target, purpose);
    edits.set(target, edit);
    edit.purpose = purpose;
    edit.typed();
  }
  /** @param {{ target: HTMLInputElement }} event */
  const leave = ({ target }) => edits.get(target)?.left();
  return {
    defaultValue: `${value ?? ""}`,
    enterkeyhint: "done",
    ref: (/** @type {HTMLInputElement | null} */ box) => box && showANewValue(box),
    onInput,
    onBlur: leave,
    onKeyDown: (/** @type {KeyboardEvent & { target: HTMLInputElement }} */ key) => key.key === "Enter" && leave(key),
  };
}

/**
 * An iPhone stays in a box when a button is tapped, the screen is locked, or the box goes with its page or dialog.
 * @param {Event} event
 */
function leaveTheBox({ target }) {
  for (const [box, edit] of edits) {
    if (target instanceof Node && box.parentElement?.contains(target)) continue;
    edit.left();
    box.blur();
  }
}

for (const goingElsewhere of ["click", "cancel", "hashchange", "visibilitychange", "pagehide"]) {
  addEventListener(goingElsewhere, leaveTheBox, true);
}

/** It sends no click for a tap on bare text. */
addEventListener("pointerup", (tap) => {
  const isOnAControl =
    tap.target instanceof Element && tap.target.closest("a, button, label, summary, input, textarea");
  if (tap.pointerType === "touch" && !isOnAControl) leaveTheBox(tap);
});
