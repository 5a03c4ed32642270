import { InputError } from '../input-error'
import { LIMITS } from '../scene/limits'
import { MOST_ENVIRONMENT_WIDTH, type EnvironmentMap } from './map'

/** An infinite pixel is nearly always a sun that overflowed a 16-bit float, so it gets the largest such float. */
const OVERFLOWED = 65_504
/** Far above any real sky, and low enough that sums of light stay finite in 32 bits. */
const BRIGHTEST = 1e12

const safe = (value: number) => (value > 0 ? (value === Infinity ? OVERFLOWED : Math.min(value, BRIGHTEST)) : 0)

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

  constructor(fullWidth: number, fullHeight: number) {
    const size = `${fullWidth} × ${fullHeight} pixels`
    if (fullWidth < 1 || fullHeight < 1) throw new InputError(`the image is damaged: it claims to be ${size}`)
    if (Math.max(fullWidth, fullHeight) > LIMITS.imageSide)
      throw new InputError(`the image is ${size}, over the limit of ${LIMITS.imageSide.toLocaleString('en')} a side`)
    const width = Math.min(fullWidth, MOST_ENVIRONMENT_WIDTH)
    const height = Math.min(fullHeight, MOST_ENVIRONMENT_WIDTH / 2)
    this.map = { width, height, pixels: new Float32Array(4 * width * height) }
    this.columns = overlaps(fullWidth, width, (across) => across)
    this.rows = overlaps(fullHeight, height, (down) => -Math.cos(Math.PI * down))
  }

  /** Takes the RGBA pixels that start at `x` in row `y`, counted from the top. */
  addRow(x: number, y: number, rgba: Float32Array): void {
    const { first, share, nextShare } = this.rows[y]
    this.spread(x, first, share, rgba)
    if (nextShare > 0) this.spread(x, first + 1, nextShare, rgba)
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
