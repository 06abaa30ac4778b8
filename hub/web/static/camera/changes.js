// Which cells of the picture have changed since the hub was last sent them. A still table has none.
import { CELL_PX } from "../constants.js";

const BLOCK_PX = 4; // pixels are averaged over this, as the reader's own glance does, to be rid of noise
const BLOCKS_IN_A_CELL = CELL_PX / BLOCK_PX;
// Something moves if a few blocks change by this many levels: a little less than stirs the reader, or more in poor light.
const STIR_LEVELS = { least: 10, most: 20, timesTheNoise: 6 };
const FEWEST_BLOCKS = 3;
const FAINT = 0.6; // of those levels. A faint change is sent along with others, but is no reason to send a picture.
const TREMBLE = 0.25; // of a block, by which a stand may sway. An edge in the picture then changes by that much of itself.
const NOISE_SAMPLES = 101;
const NOISE_RISES = 0.02; // levels in a frame at most, so that a change of light is not taken for it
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

/**
 * Between one block's colour and another's.
 * @param {Uint16Array} sums
 * @param {number} block
 * @param {Uint16Array} otherSums
 * @param {number} other
 */
function levelsApart(sums, block, otherSums, other) {
  const red = Math.abs(sums[3 * block] - otherSums[3 * other]);
  const green = Math.abs(sums[3 * block + 1] - otherSums[3 * other + 1]);
  const blue = Math.abs(sums[3 * block + 2] - otherSums[3 * other + 2]);
  return (0.3 * red + 0.59 * green + 0.11 * blue) / BLOCK_PX ** 2;
}

/**
 * @param {number} place
 * @param {number} places
 */
const besideOrAt = (place, places) => [Math.max(place - 1, 0), place, Math.min(place + 1, places - 1)];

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
    this.levels = new Float32Array(this.blocks);
    this.looksDue = new Uint8Array(columns * rows);
    this.noise = 0;
  }

  /**
   * Whether anything moves, or has only just stopped.
   * @param {ImageData} picture
   */
  see(picture) {
    sumBlocks(picture, this.seen);
    for (let block = 0; block < this.blocks; block++)
      this.levels[block] = levelsApart(this.seen, block, this.sent, block);
    this.noise = Math.min(this.middlingChange(), this.noise + NOISE_RISES);
    const stirred = this.blocksChangedBy(this.stirLevels);
    if (stirred.length >= FEWEST_BLOCKS) this.markAround(stirred, LOOKS_AFTER);
    return this.looksDue.some(Boolean);
  }

  /** A 1 for each cell that a picture sent now should have. */
  cellsToSend() {
    this.markAround(this.blocksChangedBy(FAINT * this.stirLevels), 1);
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
  steepestEdgeAt(block) {
    const across = this.columns * BLOCKS_IN_A_CELL;
    let steepest = 0;
    for (const other of [block - 1, block + 1, block - across, block + across]) {
      if (other < 0 || other >= this.blocks) continue;
      steepest = Math.max(steepest, levelsApart(this.sent, block, this.sent, other));
    }
    return steepest;
  }

  get stirLevels() {
    return Math.min(Math.max(STIR_LEVELS.timesTheNoise * this.noise, STIR_LEVELS.least), STIR_LEVELS.most);
  }

  middlingChange() {
    const step = Math.floor(this.blocks / NOISE_SAMPLES);
    const samples = Float32Array.from({ length: NOISE_SAMPLES }, (_, sample) => this.levels[sample * step]);
    return samples.sort()[NOISE_SAMPLES >> 1];
  }

  /** @param {number} levels */
  blocksChangedBy(levels) {
    const found = [];
    for (let block = 0; block < this.blocks; block++) {
      const beyond = this.levels[block] - levels;
      if (beyond > 0 && beyond > TREMBLE * this.steepestEdgeAt(block)) found.push(block);
    }
    return found;
  }

  /** @param {number} block */
  cellOf(block) {
    const across = this.columns * BLOCKS_IN_A_CELL;
    const row = Math.floor(block / across / BLOCKS_IN_A_CELL);
    return row * this.columns + Math.floor((block % across) / BLOCKS_IN_A_CELL);
  }

  /**
   * The neighbouring cells go too, so that the seam between old and new falls where nothing has changed.
   * @param {number[]} blocks
   * @param {number} looks
   */
  markAround(blocks, looks) {
    const { columns, rows, looksDue } = this;
    for (const cell of new Set(blocks.map((block) => this.cellOf(block)))) {
      for (const row of besideOrAt(Math.floor(cell / columns), rows)) {
        for (const column of besideOrAt(cell % columns, columns)) {
          looksDue[row * columns + column] = Math.max(looksDue[row * columns + column], looks);
        }
      }
    }
  }
}
