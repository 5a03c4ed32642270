/** A convolution reads six rows, and its source may by then be three rows ahead. */
const RING_ROWS = 9

/**
 * One of the network's images. It is worked out from the top down, only as far as its readers ask, and only in the
 * region that they need. Most layers keep just their last few rows, so that a large block takes little memory.
 */
export abstract class Layer {
  left: i32 = 0
  top: i32 = 0
  right: i32 = 0
  bottom: i32 = 0
  /** For a layer that is read again much later. */
  keepsAllRows: bool = false
  /** A pixel is a whole number of vectors. */
  readonly pixelBytes: i32
  private rows: usize = 0
  private rowBytes: i32 = 0
  private rowCount: i32 = 0
  private nextRow: i32 = 0

  /** `level` is how many times the picture has been halved. */
  constructor(
    readonly channels: i32,
    readonly level: i32,
  ) {
    this.pixelBytes = 4 * ((channels + 3) & ~3)
    this.forgetRegion()
  }

  /** Tells its sources what it needs of them. */
  abstract askSources(): void

  /** Works out one or more rows from `y` on, and returns how many. */
  abstract fill(y: i32): i32

  need(left: i32, top: i32, right: i32, bottom: i32): void {
    this.left = min(this.left, max(0, left))
    this.top = min(this.top, max(0, top))
    this.right = max(this.right, right)
    this.bottom = max(this.bottom, bottom)
  }

  clip(width: i32, height: i32): void {
    this.right = min(this.right, width >> this.level)
    this.bottom = min(this.bottom, height >> this.level)
  }

  open(): void {
    this.rowCount = this.keepsAllRows ? this.bottom - this.top : RING_ROWS
    // One more row and one more column stay zero, and stand for all that lies outside the region.
    this.rowBytes = (this.right - this.left + 1) * this.pixelBytes
    this.rows = heap.alloc((this.rowCount + 1) * this.rowBytes)
    memory.fill(this.rows, 0, (this.rowCount + 1) * this.rowBytes)
    this.nextRow = this.top
  }

  /** The allocator takes back only its last block, so layers close in the opposite order. */
  close(): void {
    heap.free(this.rows)
    this.forgetRegion()
  }

  fillThrough(y: i32): void {
    while (this.nextRow <= min(y, this.bottom - 1)) this.nextRow += this.fill(this.nextRow)
  }

  @inline rowAt(y: i32): usize {
    return (
      this.rows + (y >= this.top && y < this.bottom ? (y - this.top) % this.rowCount : this.rowCount) * this.rowBytes
    )
  }

  /** To be added to a row's address. */
  @inline columnAt(x: i32): usize {
    return ((x >= this.left && x < this.right ? x : this.right) - this.left) * this.pixelBytes
  }

  private forgetRegion(): void {
    this.left = this.top = i32.MAX_VALUE
    this.right = this.bottom = 0
  }
}

/** The largest of each 2 × 2 pixels. */
export class Pooling extends Layer {
  constructor(private source: Layer) {
    super(source.channels, source.level + 1)
    this.keepsAllRows = true
  }

  askSources(): void {
    this.source.need(2 * this.left, 2 * this.top, 2 * this.right, 2 * this.bottom)
  }

  fill(y: i32): i32 {
    const source = this.source
    source.fillThrough(2 * y + 1)
    const bytes = <usize>this.pixelBytes
    let upper = source.rowAt(2 * y) + source.columnAt(2 * this.left)
    let lower = source.rowAt(2 * y + 1) + source.columnAt(2 * this.left)
    let to = this.rowAt(y)
    for (let x = this.left; x < this.right; x++, upper += bytes, lower += bytes) {
      for (const end = to + bytes; to < end; to += 16, upper += 16, lower += 16) {
        const above = f32x4.pmax(v128.load(upper), v128.load(upper + bytes))
        v128.store(to, f32x4.pmax(above, f32x4.pmax(v128.load(lower), v128.load(lower + bytes))))
      }
    }
    return 1
  }
}
