// Carries frames to the hub in order, in ordinary requests: Safari refuses a WebSocket to a certificate like the hub's.
// Frames wait through a short stall. After a long one they are dropped, and the table asks what it missed.
/** @import { AimView } from "../views.js" */
import { MAX_BATCH_BYTES, MAX_BATCH_FRAMES } from "../constants.js";
import { ask } from "../link.js";

const LONGEST_WAIT_MS = 3000;
const AT_REST_MS = 250; // between batches while nothing moves
const AFTER_MOTION_MS = 700; // for which each frame still goes at once, because the score is about to be read
const PATIENCE_MS = 1500;
const RETRY_MS = 200;
const REFUSED = [400, 401, 409, 413];

/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, takenMs: number }} Waiting */

/** @param {number} ms */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Uplink {
  /**
   * @param {string} url
   * @param {(reason: string) => void} refused
   */
  constructor(url, refused) {
    this.url = url;
    this.refused = refused;
    /** @type {AimView | null} */
    this.answer = null;
    this.answeredMs = performance.now();
    /** @type {Waiting[]} */
    this.waiting = [];
    this.needsAWholePicture = true;
    this.beginsATake = true;
    this.batches = Date.now(); // so that a reloaded page repeats no number
    this.movedMs = 0;
    this.isSending = false;
  }

  get unsentBytes() {
    return this.waiting.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  /** Each frame builds on the last, so once any are dropped the hub must be given a whole picture. */
  beginAgain() {
    this.waiting = [];
    this.needsAWholePicture = true;
    this.beginsATake = true;
  }

  /** @param {number} nowMs */
  dropIfStale(nowMs) {
    if (this.waiting.length > 0 && nowMs - this.waiting[0].takenMs > LONGEST_WAIT_MS) this.beginAgain();
  }

  /**
   * @param {{ bytes: Uint8Array<ArrayBuffer>, moving: boolean }} frame
   * @param {number} takenMs
   */
  add({ bytes, moving }, takenMs) {
    this.waiting.push({ bytes, takenMs });
    this.needsAWholePicture = false;
    if (moving) this.movedMs = takenMs;
    if (!this.isSending) this.sendWhatIsDue();
  }

  isDue() {
    if (this.waiting.length === 0) return false;
    const nowMs = performance.now();
    return nowMs - this.movedMs < AFTER_MOTION_MS || nowMs - this.waiting[0].takenMs >= AT_REST_MS;
  }

  async sendWhatIsDue() {
    this.isSending = true;
    while (this.isDue()) await this.sendABatch();
    this.isSending = false;
  }

  nextBatch() {
    let total = 0;
    const fitting = this.waiting.filter(({ bytes }) => {
      total += bytes.length;
      return total <= MAX_BATCH_BYTES;
    });
    return this.waiting.slice(0, Math.min(Math.max(fitting.length, 1), MAX_BATCH_FRAMES));
  }

  /** Again and again under one number, until the hub answers or its frames are dropped. */
  async sendABatch() {
    const take = this.waiting;
    const batch = this.nextBatch();
    const url = `${this.url}&number=${this.batches++}&begins_a_take=${this.beginsATake}`;
    const body = new Blob(batch.map(({ bytes }) => bytes));
    while (take === this.waiting) {
      const answer = await this.post(url, body);
      if (take !== this.waiting) return;
      if (answer?.taken) {
        take.splice(0, batch.length);
        this.beginsATake = false;
        return;
      }
      await pause(RETRY_MS);
      if (answer) this.beginAgain();
    }
  }

  /**
   * @param {string} url
   * @param {Blob} body
   * @returns {Promise<AimView | null>}
   */
  async post(url, body) {
    try {
      this.answer = await ask(url, body, { patienceMs: PATIENCE_MS });
      this.answeredMs = performance.now();
      return this.answer;
    } catch (error) {
      const { status, message } = /** @type {Error & { status: number }} */ (error);
      if (REFUSED.includes(status)) this.refused(message);
      return null;
    }
  }
}
