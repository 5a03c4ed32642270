import { FloatType } from 'three'
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js'
import type { EnvironmentMap } from '../../core/environment/map'
import { EnvironmentReducer } from '../../core/environment/reducer'
import { InputError } from '../../core/input-error'

const MOST_HEADER_BYTES = 65_536
/** three divides a mantissa by 255, where the format and its writers mean 256. */
const MANTISSA_CORRECTION = 255 / 256

/** Decodes a Radiance .hdr file. three is given one checked row at a time, because it fills a short file with black. */
export function decodeRadiance(bytes: Buffer): EnvironmentMap {
  const head = bytes.toString('latin1', 0, MOST_HEADER_BYTES)
  const size = /\n([-+])Y +(\d+) +\+X +(\d+) *\r?\n/.exec(head)
  if (!size) throw new InputError('the image is damaged or turned: its header has no line "-Y height +X width"')
  if (head.slice(0, size.index).includes('FORMAT=32-bit_rle_xyze'))
    throw new InputError('the image holds XYZ colours; save it again as RGB')
  const [height, width] = [Number(size[2]), Number(size[3])]
  const reducer = new EnvironmentReducer(width, height)

  const starts = [size.index + size[0].length]
  for (let row = 0; row < height; row++) {
    const end = endOfRow(bytes, starts[row], width)
    if (!(end <= bytes.length)) throw new InputError(`the image is damaged or cut short, in row ${row + 1}`)
    starts.push(end)
  }

  const loader = new HDRLoader().setDataType(FloatType)
  const header = Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X ${width}\n`)
  for (let row = 0; row < height; row++) {
    const file = new Uint8Array(Buffer.concat([header, bytes.subarray(starts[row], starts[row + 1])]))
    reducer.addRow(0, size[1] === '-' ? row : height - 1 - row, loader.parse(file.buffer).data as Float32Array)
  }
  const { pixels } = reducer.map
  for (let i = 0; i < pixels.length; i++) pixels[i] *= MANTISSA_CORRECTION
  return reducer.map
}

/** NaN if the row's runs do not add up. */
function endOfRow(bytes: Buffer, start: number, width: number): number {
  const hasRuns = width >= 8 && bytes[start] === 2 && bytes[start + 1] === 2 && bytes[start + 2] < 128
  if (!hasRuns) return start + 4 * width
  if (256 * bytes[start + 2] + bytes[start + 3] !== width) return NaN
  let at = start + 4
  let left = 4 * width
  while (left > 0) {
    const count = bytes[at]
    if (!count) return NaN
    left -= count > 128 ? count - 128 : count
    at += count > 128 ? 2 : 1 + count
  }
  return left === 0 ? at : NaN
}
