import { InputError } from '../input-error'
import { LIMITS } from '../scene/limits'
import { MOST_ENVIRONMENT_WIDTH, type EnvironmentMap } from './map'
import type { ColorMatrix } from './primaries'

/** An infinite pixel is nearly always a sun that overflowed a 16-bit float, so it gets the largest such float. */
const OVERFLOWED = 65_504
/** Far above any real sky, and low enough that sums of light stay finite in 32 bits. */
const BRIGHTEST = 1e12

const finite = (value: number) => (Number.isFinite(value) ? value : value > 0 ? OVERFLOWED : 0)
const safe = (value: number) => (value > 0 ? Math.min(finite(value), BRIGHTEST) : 0)

/** Negative values are kept until after this, because they stand for colours outside the file's gamut. */
function converted(rgba: Float32Array, [ofRed, ofGreen, ofBlue]: ColorMatrix): Float32Array {
  const result = new Float32Array(rgba.length)
  for (let at = 0; at < rgba.length; at += 4) {
    const red = finite(rgba[at])
    const green = finite(rgba[at + 1])
    const blue = finite(rgba[at + 2])
    for (let channel = 0; channel < 3; channel++)
      result[at + channel] = Math.min(
        BRIGHTEST,
        red * ofRed[channel] + green * ofGreen[channel] + blue * ofBlue[channel],
      )
  }
  return result
}

export function checkImageSize(width: number, height: number): void {
  const size = `${width} × ${height} pixels`
  if (width < 1 || height < 1) throw new InputError(`the image is damaged: it claims to be ${size}`)
  if (Math.max(width, height) > LIMITS.imageSide)
    throw new InputError(`the image is ${size}, over the limit of ${LIMITS.imageSide.toLocaleString('en')} a side`)
}

/** For each of `from` cells along an axis: the first of the `to` cells that it covers, and its share of that and the next. */
function overlaps(from: number, to: number, measure: (position: number) => number) {
  return Array.from({ length: from }, (_, cell) => {
    const first = Math.floor((cell * to) / from)
    const [start, end] = [measure(cell / from), measure((cell + 1) / from)]
    const [before, border, after] = [0, 1, 2].map((step) => measure((first + step) / to))
    return {
      first,
      share: (Math.min(end, border) - start) / (border - before),
      nextShare: end > border ? (end - border) / (after - border) : 0,
    }
  })
}

/**
 * Makes an environment of a picture that arrives row by row, so that a large one is never whole in memory. Pixels are
 * averaged by solid angle, which keeps the light of a small sun.
 */
export class EnvironmentReducer {
  readonly map: EnvironmentMap
  private readonly columns
  private readonly rows

  constructor(
    fullWidth: number,
    fullHeight: number,
    private readonly toSrgb?: ColorMatrix,
  ) {
    checkImageSize(fullWidth, fullHeight)
    const width = Math.min(fullWidth, MOST_ENVIRONMENT_WIDTH)
    const height = Math.min(fullHeight, MOST_ENVIRONMENT_WIDTH / 2)
    this.map = { width, height, pixels: new Float32Array(4 * width * height) }
    this.columns = overlaps(fullWidth, width, (across) => across)
    this.rows = overlaps(fullHeight, height, (down) => -Math.cos(Math.PI * down))
  }

  /** Takes the RGBA pixels that start at `x` in row `y`, counted from the top. Those outside the picture are left. */
  addRow(x: number, y: number, row: Float32Array): void {
    const [left, right] = [Math.max(0, x), Math.min(this.columns.length, x + row.length / 4)]
    if (left >= right || y < 0 || y >= this.rows.length) return
    const inside = row.subarray(4 * (left - x), 4 * (right - x))
    const rgba = this.toSrgb ? converted(inside, this.toSrgb) : inside
    const { first, share, nextShare } = this.rows[y]
    this.spread(left, first, share, rgba)
    if (nextShare > 0) this.spread(left, first + 1, nextShare, rgba)
  }

  private spread(x: number, row: number, weight: number, rgba: Float32Array): void {
    const { width, pixels } = this.map
    for (let from = 0; from < rgba.length; from += 4) {
      const { first, share, nextShare } = this.columns[x + from / 4]
      const to = 4 * (row * width + first)
      for (let channel = 0; channel < 3; channel++) {
        const light = weight * safe(rgba[from + channel])
        pixels[to + channel] += share * light
        if (nextShare > 0) pixels[to + 4 + channel] += nextShare * light
      }
    }
  }
}
