// One spell of filming a table, from the tap that starts it until the hub has no more use for this phone.
import { ask } from "../link.js";
import { Frames } from "./frames.js";
import { allCameras, eachPicture, keepPlaying, openCamera } from "./lens.js";
import { Uplink } from "./uplink.js";

const BETWEEN_FRAMES_MS = 55; // every second picture of 30 a second
const STALLED_MS = 1200;
const REOPEN_MS = 4000;

export class Filming {
  /**
   * @param {string} url of the table
   * @param {string} phone the name by which the hub knows this spell
   * @param {(reason: string) => void} ended
   */
  constructor(url, phone, ended) {
    this.url = url;
    this.phone = phone;
    this.uplink = new Uplink(`${url}/frames?phone=${this.phone}`, (reason) => {
      this.stop();
      ended(reason);
    });
    /** @type {Frames | null} */
    this.frames = null;
    /** @type {MediaStreamTrack | null} */
    this.track = null;
    /** @type {string[]} */
    this.cameras = [];
    this.takenMs = 0;
    this.takenAt = 0; // by the calendar, which unlike `performance` goes on while a phone sleeps
    this.openedAt = 0;
    this.isOver = false;
  }

  /**
   * The camera comes first, so that a phone which has none takes no table from its scorer.
   * @param {boolean} claims the table. A page that was only reloaded does not, since it may have lost it meanwhile.
   */
  async start(claims) {
    const track = await openCamera(sessionStorage.lens);
    try {
      if (claims) await ask(`${this.url}/camera`, { phone: this.phone });
    } catch (error) {
      track.stop();
      throw error;
    }
    this.uplink.answeredMs = performance.now();
    this.takenAt = Date.now();
    this.follow(track);
    this.cameras = await allCameras();
  }

  stop() {
    this.isOver = true;
    this.track?.stop();
    this.uplink.beginAgain();
  }

  /** @returns {"camera" | "hub" | "reader" | null} */
  stall() {
    if (Date.now() - this.takenAt > STALLED_MS) return "camera";
    if (performance.now() - this.uplink.answeredMs > STALLED_MS) return "hub";
    return this.uplink.answer?.taken ? null : "reader";
  }

  /** Call this often. A call or a locked screen can leave the camera paused, or shut. */
  mend() {
    if (this.isOver || document.hidden) return;
    keepPlaying();
    if (Date.now() - Math.max(this.takenAt, this.openedAt) > REOPEN_MS) this.reopen(sessionStorage.lens);
  }

  useTheNextCamera() {
    const next = (this.cameras.indexOf(sessionStorage.lens) + 1) % this.cameras.length;
    return this.reopen(this.cameras[next]);
  }

  /** @param {string} [deviceId] */
  async reopen(deviceId) {
    this.openedAt = Number.POSITIVE_INFINITY; // the browser may be asking her first
    this.track?.stop();
    const track = await openCamera(deviceId).catch(() => null);
    this.openedAt = Date.now();
    if (this.isOver) track?.stop();
    else if (track) this.follow(track);
  }

  /** @param {MediaStreamTrack} track */
  follow(track) {
    this.track = track;
    sessionStorage.lens = track.getSettings().deviceId ?? "";
    eachPicture(track, (picture, width, height) => this.take(picture, width, height));
  }

  /**
   * @param {CanvasImageSource} picture
   * @param {number} width
   * @param {number} height
   */
  take(picture, width, height) {
    const { uplink } = this;
    const nowMs = performance.now();
    if (this.isOver || nowMs - this.takenMs < BETWEEN_FRAMES_MS) return;
    if (this.stall() === "camera") uplink.beginAgain();
    uplink.dropIfStale(nowMs);
    this.takenMs = nowMs;
    this.takenAt = Date.now();
    const hasTurned = this.frames?.size.width !== width || this.frames.size.height !== height;
    if (!this.frames || hasTurned) this.frames = new Frames(width, height);
    const whole = hasTurned || uplink.needsAWholePicture;
    const frame = this.frames.next(picture, nowMs, { whole, unsentBytes: uplink.unsentBytes });
    if (frame) uplink.add(frame, nowMs);
  }
}
