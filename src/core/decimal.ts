// Scripts write numbers with all their digits, and the engine's conversions of those take nearly half of a large
// import. These give the engine's results several times faster, and decline where they cannot be sure of that.

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`))

function upperHalf(value: number): number {
  const spread = (2 ** 27 + 1) * value
  return spread - (spread - value)
}

/** Exactly what rounding takes from `a * b` (Dekker, 1971). */
function productError(a: number, b: number): number {
  const aUpper = upperHalf(a)
  const bUpper = upperHalf(b)
  const aLower = a - aUpper
  const bLower = b - bUpper
  return aUpper * bUpper - a * b + aUpper * bLower + aLower * bUpper + aLower * bLower
}

/** The most digits that `nearestDouble` takes in its `head`, and in its `tail`. */
export const MOST_DIGITS = { head: 15, tail: 5 }

/** The double nearest to the digits of `head` and then `tail`, of which `decimals` follow the point. NaN if unsure. */
export function nearestDouble(head: number, tail: number, tailDigits: number, decimals: number): number {
  if (!(decimals >= 0 && decimals < POWERS_OF_TEN.length)) return NaN
  const divisor = POWERS_OF_TEN[decimals]
  // Both are exact, so one division rounds correctly (Clinger, 1990).
  if (tailDigits === 0) return head / divisor
  const shift = POWERS_OF_TEN[tailDigits]
  const rounded = head * shift
  const quotient = rounded / divisor
  const remainder = rounded - quotient * divisor - productError(quotient, divisor)
  const correction = (remainder + (productError(head, shift) + tail)) / divisor
  const nearest = quotient + correction * (1 + 1e-9)
  return nearest === quotient + correction * (1 - 1e-9) ? nearest : NaN
}

/** Seventeen digits, of which the first is not 0. */
export interface Digits {
  firstNine: number
  lastEight: number
  /** How many places follow the point. Past 17, zeros come first. */
  decimals: number
}

/** A value times this is a little over half the gap to the next double. */
const NUDGE = 2 ** -53 * (1 + 2 ** -52)
/** In units of the last digit. The sums here are good to about 1e-8. */
const DOUBT = 1e-6

/** Finds the shortest digits that mean a `size` from 1e-6 to 1e15, with zeros after them. False if unsure. */
export function findShortestDigits(size: number, found: Digits): boolean {
  const decimals = 16 - Math.floor(Math.log10(size))
  if (!(decimals >= 2 && decimals < POWERS_OF_TEN.length)) return false
  const scale = POWERS_OF_TEN[decimals]
  const gap = size + size * NUDGE - size
  // Below a power of two, doubles lie twice as close.
  if (gap !== size - (size - size * NUDGE)) return false
  const reach = (gap * scale) / 2
  const upper = Math.floor((size * scale) / 1e8)
  const lower = size * scale - upper * 1e8 + productError(size, scale)
  // Only one number of 15 digits can be within reach, so any shorter one is that one.
  for (let unit = 100; unit >= 1; unit /= 10) {
    const rounded = unit * Math.round(lower / unit)
    const miss = Math.abs(rounded - lower)
    if (miss > reach + DOUBT) continue
    if (miss > Math.min(reach, unit / 2) - DOUBT) return false
    const carry = Math.floor(rounded / 1e8)
    found.firstNine = (upper + carry) | 0
    found.lastEight = (rounded - carry * 1e8) | 0
    found.decimals = decimals
    return upper + carry >= 1e8 && upper + carry < 1e9
  }
  return false
}
