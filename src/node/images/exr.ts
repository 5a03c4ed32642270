// OpenEXR: one part, scan lines, 32-bit floats, ZIP. https://openexr.com/en/latest/OpenEXRFileLayout.html
import { promisify } from 'node:util'
import { constants, deflate } from 'node:zlib'
import { bandTops, type Picture } from './picture'

const MAGIC = 20000630
const VERSION = 2
const FLOAT = 2
const ZIP = 3
const ZIP_ROWS = 16

const ints = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer)
const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer)
const attribute = (name: string, type: string, value: Buffer) =>
  Buffer.concat([Buffer.from(`${name}\0${type}\0`), ints(value.length), value])

/** Linear radiance as traced, premultiplied by any alpha. */
export async function* encodeExr(picture: Picture, alpha: boolean, mostPackedBytes = 100e6): AsyncGenerator<Buffer> {
  const { width, height } = picture
  // The format wants them in alphabetical order.
  const channels = alpha ? ['A', 'B', 'G', 'R'] : ['B', 'G', 'R']
  const channelList = channels.flatMap((name) => [Buffer.from(`${name}\0`), ints(FLOAT, 0, 1, 1)])
  const header = Buffer.concat([
    ints(MAGIC, VERSION),
    attribute('channels', 'chlist', Buffer.concat([...channelList, Buffer.of(0)])),
    attribute('compression', 'compression', Buffer.of(ZIP)),
    attribute('dataWindow', 'box2i', ints(0, 0, width - 1, height - 1)),
    attribute('displayWindow', 'box2i', ints(0, 0, width - 1, height - 1)),
    attribute('lineOrder', 'lineOrder', Buffer.of(0)),
    attribute('pixelAspectRatio', 'float', floats(1)),
    attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    attribute('screenWindowWidth', 'float', floats(1)),
    Buffer.of(0),
  ])

  const blocksAt = async (top: number, pack: typeof zip) => {
    const [colors, length] = [await picture.band(top), 4 * width * ZIP_ROWS]
    const packing = Array.from({ length: Math.ceil(colors.length / length) }, async (_, index) => {
      const data = await pack(toPlanes(colors.subarray(index * length, (index + 1) * length), width, channels))
      return Buffer.concat([ints(top + index * ZIP_ROWS, data.length), data])
    })
    return Promise.all(packing)
  }

  // The table of offsets comes first in the file, so packed blocks have to wait for it in memory. Once they fill
  // their room, the rest are stored raw: their sizes are known, and they need not wait.
  const [tops, packed] = [bandTops(picture), [] as Buffer[]]
  while (tops.length > 0 && packed.reduce((sum, { length }) => sum + length, 0) < mostPackedBytes)
    packed.push(...(await blocksAt(tops.shift()!, zip)))
  const rawBlockBytes = 8 + 4 * channels.length * width * ZIP_ROWS
  const offsets = new BigUint64Array(Math.ceil(height / ZIP_ROWS))
  for (let index = 0, at = header.length + offsets.byteLength; index < offsets.length; index++) {
    offsets[index] = BigInt(at)
    at += packed.at(index)?.length ?? rawBlockBytes
  }
  yield* [header, Buffer.from(offsets.buffer), ...packed]
  for (const top of tops) yield* await blocksAt(top, async (raw) => raw)
}

/** Each row holds one channel after another. */
function toPlanes(colors: Float32Array, width: number, channels: string[]): Uint8Array {
  const planes = new Float32Array((colors.length / 4) * channels.length)
  for (let row = 0, to = 0; row < colors.length; row += 4 * width) {
    for (const name of channels) {
      for (let at = row + 'RGBA'.indexOf(name); at < row + 4 * width; at += 4) planes[to++] = colors[at]
    }
  }
  return new Uint8Array(planes.buffer)
}

/** Even bytes go before odd ones, and each becomes its difference from the last. A block that would grow stays raw. */
async function zip(raw: Uint8Array): Promise<Uint8Array> {
  const deltas = new Uint8Array(raw.length)
  let [to, last] = [0, 128]
  for (const first of [0, 1]) {
    for (let at = first; at < raw.length; last = raw[at], at += 2) deltas[to++] = raw[at] - last + 128
  }
  const packed = await promisify(deflate)(deltas, { strategy: constants.Z_RLE, chunkSize: 2 ** 18 })
  return packed.length < raw.length ? packed : raw
}
