import { Layer } from './layer'
import { LINE_BYTES, multiply, PATCH_BYTES, Pixels, TERM_BYTES, transformFilter } from './winograd'

/** Patches that share one reading of the weights. More would not stay in the processor's cache. */
const BATCH = 16
/** This term of a line is zero if its pixels come in equal pairs, as those of an enlarged layer do. */
const PAIRED_TERM = 2

const terms = heap.alloc(BATCH * PATCH_BYTES)
const products = heap.alloc(BATCH * PATCH_BYTES)

function loadHalf(at: usize): f32 {
  const bits = <u32>load<u16>(at)
  return reinterpret<f32>(((bits & 0x8000) << 16) | ((bits & 0x7fff) << 13)) * reinterpret<f32>((127 + 112) << 23)
}

/** Transforms the 6 × 6 pixels around the patch at (x, y). `shift` is 1 to read the source at twice its size. */
function readPatch(source: Layer, shift: i32, x: i32, y: i32, to: usize): void {
  const bytes = <usize>source.pixelBytes
  const row0 = source.rowAt((y - 1) >> shift)
  const row1 = source.rowAt(y >> shift)
  const row2 = source.rowAt((y + 1) >> shift)
  const row3 = source.rowAt((y + 2) >> shift)
  const row4 = source.rowAt((y + 3) >> shift)
  const row5 = source.rowAt((y + 4) >> shift)
  for (let column = 0; column < 6; column++) {
    let from = source.columnAt((x - 1 + column) >> shift)
    for (let at = to + column * TERM_BYTES, end = at + bytes; at < end; at += 16, from += 16) {
      Pixels.transform(
        v128.load(row0 + from),
        v128.load(row1 + from),
        v128.load(row2 + from),
        v128.load(row3 + from),
        v128.load(row4 + from),
        v128.load(row5 + from),
        at,
        LINE_BYTES,
      )
    }
  }
  for (let line = to; line < to + PATCH_BYTES; line += LINE_BYTES) {
    for (let at = line; at < line + bytes; at += 16) {
      Pixels.transform(
        v128.load(at),
        v128.load(at, TERM_BYTES),
        v128.load(at, 2 * TERM_BYTES),
        v128.load(at, 3 * TERM_BYTES),
        v128.load(at, 4 * TERM_BYTES),
        v128.load(at, 5 * TERM_BYTES),
        at,
        TERM_BYTES,
      )
    }
  }
}

/** 3 × 3 filters, a bias and a ReLU. They read the channels of `coarser`, if any, at twice its size, then those of `source`. */
export class Convolution extends Layer {
  private readonly coarseChannels: i32
  private readonly inputs: i32
  /** Filters come in groups of eight. */
  private readonly groups: i32
  /** By term, group, input and filter. */
  private readonly weights: usize
  private readonly biases: usize

  constructor(
    channels: i32,
    private source: Layer,
    private coarser: Layer | null,
  ) {
    super(channels, source.level)
    this.coarseChannels = coarser ? coarser.channels : 0
    this.inputs = this.coarseChannels + source.channels
    this.groups = (channels + 7) >> 3
    this.weights = heap.alloc(36 * this.groups * this.inputs * 32)
    this.biases = heap.alloc(this.groups * 32)
  }

  /** Reads 16-bit floats: the taps by filter, input, row and column, and then the biases. Returns their end. */
  load(from: usize): usize {
    const step = this.groups * this.inputs * 32
    for (let filter = 0; filter < this.channels; filter++) {
      for (let input = 0; input < this.inputs; input++) {
        const at = this.weights + ((filter >> 3) * this.inputs + input) * 32 + (filter & 7) * 4
        for (let tap = 0; tap < 9; tap++, from += 2) store<f32>(at + (6 * (tap / 3) + (tap % 3)) * step, loadHalf(from))
      }
    }
    for (let at = this.weights; at < this.weights + step; at += 16) {
      for (let column = 0; column < 3; column++) transformFilter(at + column * step, 6 * step)
      for (let line = 0; line < 6; line++) transformFilter(at + line * 6 * step, step)
    }
    for (let filter = 0; filter < this.channels; filter++, from += 2)
      store<f32>(this.biases + 4 * filter, loadHalf(from))
    return from
  }

  askSources(): void {
    const coarser = this.coarser
    if (coarser) {
      // Patches start where a pair of equal pixels does.
      this.left &= ~1
      this.top &= ~1
      coarser.need((this.left - 1) >> 1, (this.top - 1) >> 1, (this.right >> 1) + 1, (this.bottom >> 1) + 1)
    }
    this.source.need(this.left - 1, this.top - 1, this.right + 1, this.bottom + 1)
  }

  fill(y: i32): i32 {
    const coarser = this.coarser
    if (coarser) coarser.fillThrough((y + 4) >> 1)
    this.source.fillThrough(y + 4)
    for (let x = this.left; x < this.right; x += 4 * BATCH) {
      const count = min(BATCH, (this.right - x + 3) >> 2)
      for (let patch = 0; patch < count; patch++) {
        const to = terms + patch * PATCH_BYTES
        if (coarser) readPatch(coarser, 1, x + 4 * patch, y, to)
        readPatch(this.source, 0, x + 4 * patch, y, to + 4 * this.coarseChannels)
      }
      this.multiplyBatch(count)
      for (let patch = 0; patch < count; patch++) this.writePatch(products + patch * PATCH_BYTES, x + 4 * patch, y)
    }
    return 4
  }

  private multiplyBatch(count: i32): void {
    const inputs = this.inputs
    for (let term = 0; term < 36; term++) {
      const first = term / 6 == PAIRED_TERM || term % 6 == PAIRED_TERM ? this.coarseChannels : 0
      for (let group = 0; group < this.groups; group++) {
        const weights = this.weights + ((term * this.groups + group) * inputs + first) * 32
        for (let at = term * TERM_BYTES; at < count * PATCH_BYTES; at += 4 * PATCH_BYTES)
          multiply(terms + at + 4 * first, weights, inputs - first, products + at + 32 * group)
      }
    }
  }

  private writePatch(from: usize, x: i32, y: i32): void {
    const bytes = <usize>this.pixelBytes
    const biases = this.biases
    for (let column = from; column < from + LINE_BYTES; column += TERM_BYTES) {
      for (let at = column; at < column + bytes; at += 16) Pixels.restore(at, LINE_BYTES)
    }
    for (let row = 0; row < min(4, this.bottom - y); row++, from += LINE_BYTES) {
      for (let at = from; at < from + bytes; at += 16) Pixels.restore(at, TERM_BYTES)
      let to = this.rowAt(y + row) + this.columnAt(x)
      for (let pixel = from, end = from + min(4, this.right - x) * TERM_BYTES; pixel < end; pixel += TERM_BYTES) {
        for (let at: usize = 0; at < bytes; at += 16, to += 16)
          v128.store(to, f32x4.pmax(f32x4.splat(0), f32x4.add(v128.load(pixel + at), v128.load(biases + at))))
      }
    }
  }
}
