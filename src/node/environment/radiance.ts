import type { EnvironmentMap } from '../../core/environment/map'
import { matrixToSrgb, SRGB_CHROMATICITIES, type ColorMatrix } from '../../core/environment/primaries'
import { EnvironmentReducer } from '../../core/environment/reducer'
import { InputError } from '../../core/input-error'
import { scale, type Vec3 } from '../../core/vector'

const MOST_HEADER_BYTES = 65_536
const SCALE_OF_EXPONENT = Float64Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - 136))

/** Decodes a Radiance .hdr file a row at a time. */
export function decodeRadiance(bytes: Buffer): EnvironmentMap {
  const head = bytes.toString('latin1', 0, MOST_HEADER_BYTES)
  const size = /\n([-+][XY]) +(\d+) +([-+][XY]) +(\d+) *\r?\n/.exec(head)
  if (!size || size[1][1] === size[3][1])
    throw new InputError('the image is damaged: its header has no line such as "-Y height +X width"')
  const [rows, length, isSideways] = [Number(size[2]), Number(size[4]), size[1][1] === 'X']
  const [width, height] = isSideways ? [rows, length] : [length, rows]
  const reducer = new EnvironmentReducer(width, height, colorMatrixOf(head.slice(0, size.index)))

  // Finding the rows is much quicker than reducing them, so damage near the end is found without a long wait.
  const rgbe = new Uint8Array(4 * length)
  const starts = [size.index + size[0].length]
  for (let row = 0; row < rows; row++) {
    const end = readRow(bytes, starts[row], rgbe)
    if (!(end <= bytes.length)) throw new InputError(`the image is damaged or cut short, in row ${row + 1}`)
    starts.push(end)
  }

  // Y points up and X to the right.
  const [rowsReversed, pixelsReversed] = [size[1], size[3]].map((axis) => axis === '+Y' || axis === '-X')
  const rgba = new Float32Array(4 * length)
  for (let row = 0; row < rows; row++) {
    readRow(bytes, starts[row], rgbe)
    for (let from = 0; from < rgbe.length; from += 4) {
      const to = pixelsReversed ? rgbe.length - 4 - from : from
      for (let channel = 0; channel < 3; channel++)
        rgba[to + channel] = rgbe[from + channel] * SCALE_OF_EXPONENT[rgbe[from + 3]]
    }
    const place = rowsReversed ? rows - 1 - row : row
    if (isSideways) for (let y = 0; y < length; y++) reducer.addRow(place, y, rgba.subarray(4 * y, 4 * y + 4))
    else reducer.addRow(0, place, rgba)
  }
  return reducer.map
}

/** Undoes the factors that the header says were applied to the pixels, and converts their primaries. */
function colorMatrixOf(header: string): ColorMatrix | undefined {
  // An indented line is the history of another picture.
  if (/^FORMAT=\s*32-bit_rle_xyze/im.test(header))
    throw new InputError('the image holds XYZ colours, whose unit and white differ by program; save it again as RGB')
  const settings = (name: string, count: number) =>
    [...header.matchAll(new RegExp(`^${name} *=(.*)`, 'gim'))].flatMap(([, text]) => {
      const numbers = text.trim().split(/\s+/).map(Number)
      if (numbers.length !== count || !numbers.every(Number.isFinite))
        throw new InputError(`the image's ${name} line must hold ${count > 1 ? `${count} numbers` : 'one number'}`)
      // Some programs write zeros for "not known".
      return numbers.some((number) => number !== 0) ? [numbers] : []
    })
  const factors = [...settings('EXPOSURE', 1), ...settings('COLORCORR', 3)]
  const primaries = settings('PRIMARIES', 8).at(-1)
  if (factors.length === 0 && !primaries) return undefined
  const undo = (color: Vec3, channel: number): Vec3 => {
    const factor = factors.reduce((product, numbers) => product * (numbers[channel] ?? numbers[0]), 1)
    if (!(factor > 0 && factor < Infinity)) throw new InputError("the image's EXPOSURE and COLORCORR must be above 0")
    return scale(color, 1 / factor)
  }
  const [red, green, blue] = matrixToSrgb(primaries ?? SRGB_CHROMATICITIES)
  return [undo(red, 0), undo(green, 1), undo(blue, 2)]
}

/** Fills `rgbe`, and returns where the next row starts, or NaN if the row's runs do not add up. */
function readRow(bytes: Buffer, start: number, rgbe: Uint8Array): number {
  const length = rgbe.length / 4
  const hasRuns = length >= 8 && bytes[start] === 2 && bytes[start + 1] === 2 && bytes[start + 2] < 128
  if (!hasRuns) return readFlatRow(bytes, start, rgbe)
  if (256 * bytes[start + 2] + bytes[start + 3] !== length) return NaN
  let at = start + 4
  for (let channel = 0; channel < 4; channel++) {
    for (let x = 0; x < length;) {
      const isRun = bytes[at] > 128
      const end = x + bytes[at++] - (isRun ? 128 : 0)
      if (!(end > x && end <= length)) return NaN
      for (; x < end; x++) rgbe[4 * x + channel] = bytes[isRun ? at : at++]
      if (isRun) at++
    }
  }
  return at
}

/** Here a pixel of 1, 1, 1 repeats the one before it. Several such in a series give the bytes of one count. */
function readFlatRow(bytes: Buffer, at: number, rgbe: Uint8Array): number {
  for (let to = 0, unit = 1; to < rgbe.length; at += 4) {
    const repeats = to > 0 && bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1
    const end = to + 4 * (repeats ? unit * bytes[at + 3] : 1)
    if (!(end <= rgbe.length)) return NaN
    for (; to < end; to++) rgbe[to] = repeats ? rgbe[to - 4] : bytes[at + (to & 3)]
    unit = repeats ? 256 * unit : 1
  }
  return at
}
