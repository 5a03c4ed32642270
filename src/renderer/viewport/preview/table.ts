import { DataTexture, FloatType, RedFormat, RGBAFormat } from 'three'

export const TABLE_SHIFT = 11
export const TABLE_WIDTH = 1 << TABLE_SHIFT

/** An array of floats that shaders index, wrapped into the rows of a texture. It serves as its own uniform. */
export class Table {
  value = new DataTexture()
  private numbers = new Float32Array()

  constructor(private readonly channels: 1 | 4) {}

  /** Gives the numbers to write to, with room for `entries`. They keep their old values, and are sent before a draw. */
  edit(entries: number): Float32Array {
    const rows = Math.max(1, Math.ceil(entries / TABLE_WIDTH))
    const length = rows * TABLE_WIDTH * this.channels
    if (length !== this.numbers.length) {
      const kept = this.numbers.subarray(0, length)
      this.numbers = new Float32Array(length)
      this.numbers.set(kept)
      this.value.dispose()
      this.value = new DataTexture(
        this.numbers,
        TABLE_WIDTH,
        rows,
        this.channels === 1 ? RedFormat : RGBAFormat,
        FloatType,
      )
    }
    this.value.needsUpdate = true
    return this.numbers
  }
}
