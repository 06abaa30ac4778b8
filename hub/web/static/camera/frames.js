// Turns the camera's pictures into frames for the hub, within a budget of bytes. bunco/film.py has their form.
import { CELL_PX, FRAME_PIXELS } from "../constants.js";
import { Changes } from "./changes.js";

const BYTES_PER_S = 300_000; // with the requests' own headers and a burst, that stays under 3 Mbit/s
const BURST_BYTES = 200_000;
const WORST_QUALITY = 0.3;
const BEST_QUALITY = 0.8;
const REFRESH_MS = 500; // every so often a strip is sent anyway, so that slow changes of light leave no patchwork
const REFRESHED_ROWS = 2;
const HEAD_BYTES = 8;

/**
 * @param {number} takenMs
 * @param {ArrayLike<number>[]} parts
 */
function packed(takenMs, ...parts) {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const frame = new Uint8Array(HEAD_BYTES + length);
  const head = new DataView(frame.buffer);
  head.setUint32(0, takenMs, true);
  head.setUint32(4, length, true);
  let at = HEAD_BYTES;
  for (const part of parts) {
    frame.set(part, at);
    at += part.length;
  }
  return frame;
}

/** @param {Uint8Array} cells */
function asBits(cells) {
  const bits = new Uint8Array(Math.ceil(cells.length / 8));
  cells.forEach((sent, cell) => {
    bits[cell >> 3] |= sent << (cell & 7);
  });
  return bits;
}

export class Frames {
  /**
   * For a camera whose pictures have this size.
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    const scale = Math.sqrt(FRAME_PIXELS / (width * height));
    this.size = { width, height };
    this.columns = Math.round((width * scale) / CELL_PX);
    this.rows = Math.round((height * scale) / CELL_PX);
    this.canvas = document.createElement("canvas");
    this.canvas.width = this.columns * CELL_PX;
    this.canvas.height = this.rows * CELL_PX;
    const options = { alpha: false, willReadFrequently: true };
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", options));
    this.pen.fillStyle = "gray";
    this.changes = new Changes(this.columns, this.rows);
    this.budgetBytes = BURST_BYTES;
    this.latestMs = 0;
    this.refreshedMs = 0;
    this.nextStrip = 0;
  }

  /**
   * Null if the budget is spent, so that this picture must be skipped.
   * @param {CanvasImageSource} picture
   * @param {number} takenMs
   * @param {{ whole: boolean, unsentBytes: number }} link
   */
  next(picture, takenMs, { whole, unsentBytes }) {
    this.budgetBytes = Math.min(this.budgetBytes + (BYTES_PER_S * (takenMs - this.latestMs)) / 1000, BURST_BYTES);
    this.latestMs = takenMs;
    if (this.budgetBytes <= 0) return null;
    const { width, height } = this.canvas;
    this.pen.drawImage(picture, 0, 0, width, height);
    const moving = this.changes.see(this.pen.getImageData(0, 0, width, height));
    const refreshing = takenMs - this.refreshedMs >= REFRESH_MS;
    if (!(moving || refreshing || whole)) return { bytes: packed(takenMs), moving };
    const cells = this.changes.cellsToSend();
    if (whole) cells.fill(1);
    if (refreshing) this.addAStrip(cells);
    this.changes.noteSent(cells);
    this.blankAllBut(cells);
    const bytes = packed(takenMs, [this.columns, this.rows], asBits(cells), this.jpeg(unsentBytes));
    this.budgetBytes -= bytes.length;
    return { bytes, moving };
  }

  /** @param {Uint8Array} cells */
  addAStrip(cells) {
    const start = this.nextStrip;
    cells.fill(1, start * this.columns, (start + REFRESHED_ROWS + 1) * this.columns); // a row more, over the seam
    this.nextStrip = start + REFRESHED_ROWS < this.rows ? start + REFRESHED_ROWS : 0;
    this.refreshedMs = this.latestMs;
  }

  /** @param {Uint8Array} cells */
  blankAllBut(cells) {
    for (let row = 0; row < this.rows; row++) {
      const inRow = cells.subarray(row * this.columns, (row + 1) * this.columns);
      for (let start = inRow.indexOf(0); start >= 0; ) {
        const end = inRow.includes(1, start) ? inRow.indexOf(1, start) : this.columns;
        this.pen.fillRect(start * CELL_PX, row * CELL_PX, (end - start) * CELL_PX, CELL_PX);
        start = inRow.indexOf(0, end);
      }
    }
  }

  /**
   * Coarser as the budget runs low or the Wi-Fi falls behind. `toBlob` would wait until the phone is idle.
   * @param {number} unsentBytes
   */
  jpeg(unsentBytes) {
    const ease = Math.min(Math.max((2 * (this.budgetBytes - unsentBytes)) / BURST_BYTES, 0), 1);
    const address = this.canvas.toDataURL("image/jpeg", WORST_QUALITY + ease * (BEST_QUALITY - WORST_QUALITY));
    const text = atob(address.slice(address.indexOf(",") + 1));
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }
}
