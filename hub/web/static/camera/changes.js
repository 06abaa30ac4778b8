// Which cells of the picture have changed since the hub was last sent them. A still table has none.
import { CELL_PX } from "../constants.js";

const BLOCK_PX = 4; // pixels are averaged over this, as the reader's own glance does, to be rid of noise
const BLOCKS_IN_A_CELL = CELL_PX / BLOCK_PX;
const LEAST_LEVELS = 6;
const MOST_LEVELS = 11; // the reader stirs at 12, so it misses nothing that it would have noticed
const TIMES_THE_NOISE = 4;
const NOISE_SAMPLES = 101;
const LOOKS_AFTER = 3; // a cell that has come to rest is sent in so many frames, since the reader wants two looks

/**
 * The sums of red, green and blue in each block, for as many blocks as `into` has room for.
 * @param {ImageData} picture
 * @param {Uint16Array} into
 */
function sumBlocks({ data, width, height }, into) {
  const pixels = new Uint32Array(data.buffer);
  let at = 0;
  for (let top = 0; top < height; top += BLOCK_PX) {
    for (let left = 0; left < width; left += BLOCK_PX) {
      let redAndBlue = 0; // in the two halves of one number
      let green = 0;
      for (let row = top; row < top + BLOCK_PX; row++) {
        const start = row * width + left;
        for (let pixel = start; pixel < start + BLOCK_PX; pixel++) {
          redAndBlue += pixels[pixel] & 0xff00ff;
          green += pixels[pixel] & 0xff00;
        }
      }
      into[at++] = redAndBlue & 0xffff;
      into[at++] = green >> 8;
      into[at++] = redAndBlue >> 16;
    }
  }
}

export class Changes {
  /**
   * @param {number} columns
   * @param {number} rows
   */
  constructor(columns, rows) {
    this.columns = columns;
    this.rows = rows;
    this.blocks = columns * rows * BLOCKS_IN_A_CELL ** 2;
    this.seen = new Uint16Array(3 * this.blocks);
    this.sent = new Uint16Array(3 * this.blocks);
    this.looksDue = new Uint8Array(columns * rows);
  }

  /**
   * A 1 for each cell that should be sent.
   * @param {ImageData} picture
   */
  cellsToSend(picture) {
    sumBlocks(picture, this.seen);
    const threshold = Math.min(Math.max(TIMES_THE_NOISE * this.noise(), LEAST_LEVELS), MOST_LEVELS);
    for (let block = 0; block < this.blocks; block++) {
      if (this.levelsChanged(block) > threshold) this.markAround(this.cellOf(block));
    }
    return this.looksDue.map((due) => Math.sign(due));
  }

  /** @param {Uint8Array} cells */
  noteSent(cells) {
    for (let block = 0; block < this.blocks; block++) {
      if (!cells[this.cellOf(block)]) continue;
      for (let at = 3 * block; at < 3 * block + 3; at++) this.sent[at] = this.seen[at];
    }
    this.looksDue = this.looksDue.map((due) => Math.max(due - 1, 0));
  }

  /** @param {number} block */
  levelsChanged(block) {
    const { seen, sent } = this;
    const at = 3 * block;
    const red = Math.abs(seen[at] - sent[at]);
    const green = Math.abs(seen[at + 1] - sent[at + 1]);
    const blue = Math.abs(seen[at + 2] - sent[at + 2]);
    return (0.3 * red + 0.59 * green + 0.11 * blue) / BLOCK_PX ** 2;
  }

  /** The change in a middling block. */
  noise() {
    const step = Math.floor(this.blocks / NOISE_SAMPLES);
    const samples = Float32Array.from({ length: NOISE_SAMPLES }, (_, sample) => this.levelsChanged(sample * step));
    return samples.sort()[NOISE_SAMPLES >> 1];
  }

  /** @param {number} block */
  cellOf(block) {
    const across = this.columns * BLOCKS_IN_A_CELL;
    const row = Math.floor(block / across / BLOCKS_IN_A_CELL);
    return row * this.columns + Math.floor((block % across) / BLOCKS_IN_A_CELL);
  }

  /**
   * Its neighbours go too, so that the seam between old and new falls where nothing has changed.
   * @param {number} cell
   */
  markAround(cell) {
    const { columns, rows } = this;
    const row = Math.floor(cell / columns);
    const column = cell % columns;
    for (let near = Math.max(row - 1, 0); near <= Math.min(row + 1, rows - 1); near++) {
      const start = near * columns;
      this.looksDue.fill(LOOKS_AFTER, start + Math.max(column - 1, 0), start + Math.min(column + 2, columns));
    }
  }
}
