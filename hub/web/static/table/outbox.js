// A scoring phone's taps. Each is stored before it is sent, and sent in order until the hub has answered it.
import { redraw } from "../kit.js";
import { ask, HUBS_FAULT } from "../link.js";
import { say } from "../phone.js";

const PATIENCE_MS = 3000; // a tap that is older when it is sent has waited, and the hub is told so
const RETRY_MS = 1000;
const FAULTS_ALLOWED = 3; // after which a tap is set aside, so that the others can go
const REFUSALS = [400, 409, 413];

/** @typedef {"hear_bell" | "begin_round"} Note What the scorer tells her own page, out of reach. The hub keeps none. */

/**
 * @typedef {object} Tap What the hub is sent.
 * @property {"throw" | "count" | "all_thrown" | "set_roller" | "mark_bell" | "undo" | "name_thrower" | Note} do
 * @property {string} id
 * @property {number} round
 * @property {number} at_ms
 * @property {boolean} waited
 * @property {string | number} [call]
 * @property {number} [seat]
 * @property {boolean} [unnamed]
 * @property {string} [entry]
 * @property {string} [before]
 */

/**
 * @typedef {object} Kept
 * @property {Tap} tap
 * @property {string} [who] it was counted for, as the counter named them
 * @property {boolean} [unasked] The page made it, and not the scorer.
 * @property {boolean} [cancels] It undoes a tap that was taken out of the outbox, in case the hub has that one.
 * @property {boolean} [tried] It may have reached the hub.
 * @property {number} [faults]
 */

/** @param {Kept} kept */
const hasFailed = ({ faults = 0 }) => faults >= FAULTS_ALLOWED;

/** @param {Tap} tap */
export const isAThrow = (tap) => tap.do === "throw" || tap.do === "count";

/** @param {Tap} tap */
export const isANote = (tap) => tap.do === "hear_bell" || tap.do === "begin_round";

/** @param {number} ms */
const pause = (ms) => new Promise((later) => setTimeout(later, ms));

export class Outbox {
  /**
   * @param {string} url
   * @param {(view: any) => void} show is given the hub's answer to each tap
   */
  constructor(url, show) {
    this.url = url;
    this.show = show;
    this.stalled = false;
    this.sending = false;
  }

  /** @returns {Kept[]} */
  all() {
    return JSON.parse(localStorage.getItem(this.url) ?? "[]");
  }

  waiting() {
    return this.all().filter((kept) => !hasFailed(kept));
  }

  failed() {
    return this.all().filter(hasFailed);
  }

  /** @param {Kept} kept */
  add(kept) {
    this.keep([...this.all(), kept]);
    this.send();
  }

  /** @param {string} id */
  drop(id) {
    this.keep(this.all().filter(({ tap }) => tap.id !== id));
  }

  /** @param {string} id of a tap that has failed */
  tryAgain(id) {
    this.change(id, (kept) => ({ ...kept, faults: 0 }));
    this.send();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    try {
      while (this.waiting().length > 0) await this.sendOne(this.waiting()[0].tap);
    } finally {
      this.sending = false;
      this.stalled = false;
      redraw();
    }
  }

  /** @param {Tap} tap */
  async sendOne(tap) {
    this.change(tap.id, (kept) => ({ ...kept, tried: true }));
    const ageMs = Math.max(0, Date.now() - tap.at_ms);
    const sent = { ...tap, waited: tap.waited || ageMs > PATIENCE_MS, age_s: ageMs / 1000 };
    try {
      const view = await ask(this.url, sent, { patienceMs: PATIENCE_MS });
      this.stalled = false;
      this.noteOvertaking(tap);
      this.show(view);
      this.drop(tap.id);
    } catch (error) {
      await this.notTaken(tap, /** @type {Error & { status: number }} */ (error));
    }
  }

  /**
   * @param {Tap} tap
   * @param {Error & { status: number }} error
   */
  async notTaken(tap, { status, message }) {
    if (REFUSALS.includes(status)) {
      say(message, { error: true });
      this.drop(tap.id);
      return;
    }
    this.stalled = true;
    this.change(tap.id, (kept) => ({ ...kept, faults: (kept.faults ?? 0) + (status === HUBS_FAULT ? 1 : 0) }));
    await pause(RETRY_MS);
  }

  /**
   * A throw that was set aside keeps its place, before the first entry that went ahead of it.
   * @param {Tap} later
   */
  noteOvertaking(later) {
    if (!(isAThrow(later) || later.do === "set_roller")) return;
    for (const { tap } of this.failed()) {
      if (!isAThrow(tap) || tap.before || tap.at_ms > later.at_ms) continue;
      this.change(tap.id, (kept) => ({ ...kept, tap: { ...tap, before: later.id } }));
    }
  }

  /**
   * @param {string} id
   * @param {(kept: Kept) => Kept} changed
   */
  change(id, changed) {
    this.keep(this.all().map((kept) => (kept.tap.id === id ? changed(kept) : kept)));
  }

  /** @param {Kept[]} taps */
  keep(taps) {
    localStorage.setItem(this.url, JSON.stringify(taps));
    redraw();
  }
}
