// Where an OpenEXR file keeps its pixels. A read past the end of the file throws a RangeError.
import { InputError } from '../../core/input-error'

export interface ExrChannel {
  readonly name: string
  readonly pixelType: number
  /** Of one value. */
  readonly bytes: number
  readonly pLinear: number
  readonly reserved: number
  readonly xSampling: number
  readonly ySampling: number
}

export type ExrPart = ReturnType<typeof partOf>

/** A rectangle of pixels that was compressed on its own, placed within the data window. */
export interface ExrBlock {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  readonly rawBytes: number
  readonly data: Buffer
}

export const [UINT, HALF, FLOAT] = [0, 1, 2]
/** By number: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA, DWAB. */
const COMPRESSIONS = ['none', 'rle', 'zip', 'zip', 'piz', 'pxr24', 'b44', 'b44', 'dwa', 'dwa'] as const
const ROWS_IN_BLOCK = [1, 1, 1, 16, 32, 16, 32, 32, 32, 256]
const HTJ2K_COMPRESSIONS = [10, 11]
const [TILES_FLAG, DEEP_FLAG, PARTS_FLAG] = [2, 8, 16]
const MOST_HEADER_BYTES = 2 ** 22
const MOST_BLOCKS = 2 ** 17
const MOST_BLOCK_BYTES = 2 ** 26

function unsupported(what: string): never {
  throw new InputError(`the image ${what}; save it again as plain RGB with ZIP or PIZ compression`)
}

class Cursor {
  constructor(
    private readonly bytes: Buffer,
    public at: number,
  ) {}

  take(length: number): Buffer {
    if (length < 0 || this.at + length > this.bytes.length) throw new RangeError()
    return this.bytes.subarray(this.at, (this.at += length))
  }

  int = () => this.take(4).readInt32LE()

  name = () =>
    this.take(this.bytes.indexOf(0, this.at) + 1 - this.at || -1)
      .toString('latin1')
      .slice(0, -1)
}

function readAttributes(cursor: Cursor): Map<string, Buffer> {
  const attributes = new Map<string, Buffer>()
  for (let name; (name = cursor.name());) {
    cursor.name()
    attributes.set(name, cursor.take(cursor.int()))
  }
  return attributes
}

function readChannels(cursor: Cursor): ExrChannel[] {
  const channels = new Map<string, ExrChannel>()
  for (let name; (name = cursor.name());) {
    const [pixelType, pLinear, xSampling, ySampling] = [cursor.int(), cursor.int() & 1, cursor.int(), cursor.int()]
    if (channels.has(name) || pixelType < UINT || pixelType > FLOAT) throw new RangeError()
    channels.set(name, {
      name,
      pixelType,
      bytes: pixelType === HALF ? 2 : 4,
      pLinear,
      reserved: 0,
      xSampling,
      ySampling,
    })
  }
  // The pixels follow the names' order, even if the header does not.
  return [...channels.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
}

function boxOf(attribute: Buffer) {
  const [left, top, right, bottom] = [0, 4, 8, 12].map((at) => attribute.readInt32LE(at))
  return { left, top, width: right - left + 1, height: bottom - top + 1 }
}

/** `tableAt` is where the table of the blocks' places starts. */
function partOf(headers: Map<string, Buffer>[], index: number, flags: number, tableAt: number) {
  const attribute = (name: string) => headers[index].get(name) ?? Buffer.alloc(0)
  const [hasParts, type] = [(flags & PARTS_FLAG) !== 0, attribute('type').toString()]
  const tiles = (hasParts ? type === 'tiledimage' : flags & TILES_FLAG) ? attribute('tiles') : undefined
  const chromaticities = headers[index].get('chromaticities') ?? headers[0].get('chromaticities')
  const compressionNumber = attribute('compression').readUInt8()
  return {
    name: attribute('name').toString(),
    channels: readChannels(new Cursor(attribute('channels'), 0)),
    data: boxOf(attribute('dataWindow')),
    display: boxOf(attribute('displayWindow')),
    chromaticities: chromaticities && Array.from({ length: 8 }, (_, nth) => chromaticities.readFloatLE(4 * nth)),
    compressionNumber,
    compression: COMPRESSIONS[compressionNumber],
    tile: tiles && { width: tiles.readUInt32LE(0), height: tiles.readUInt32LE(4) },
    isDeep: hasParts ? type.startsWith('deep') : (flags & DEEP_FLAG) !== 0,
    isCube: attribute('envmap')[0] === 1,
    /** What each of its blocks starts with. */
    address: hasParts ? [index] : [],
    tableAt,
  }
}

export function readExrParts(bytes: Buffer): ExrPart[] {
  const cursor = new Cursor(bytes.subarray(0, MOST_HEADER_BYTES), 4)
  const flags = cursor.take(4)[1]
  const headers = [readAttributes(cursor)]
  if (flags & PARTS_FLAG) for (let header; (header = readAttributes(cursor)).size > 0;) headers.push(header)
  return headers.map((header, index) => {
    const part = partOf(headers, index, flags, cursor.at)
    cursor.at += 8 * (header.get('chunkCount')?.readUInt32LE() ?? 0)
    return part
  })
}

/** The blocks of a part at its full size. */
export function readExrBlocks(bytes: Buffer, part: ExrPart): ExrBlock[] {
  const { data, tile, channels, compressionNumber } = part
  if (part.isDeep) unsupported('holds deep data')
  if (part.isCube) throw new InputError('the image is a cube map; it must be equirectangular')
  if (!part.compression)
    unsupported(`has ${HTJ2K_COMPRESSIONS.includes(compressionNumber) ? 'HTJ2K' : 'an unknown'} compression`)
  if (channels.some(({ xSampling, ySampling }) => xSampling !== 1 || ySampling !== 1))
    unsupported('has subsampled colour')
  const bytesPerPixel = channels.reduce((sum, channel) => sum + channel.bytes, 0)
  const step = tile ?? { width: data.width, height: ROWS_IN_BLOCK[compressionNumber] }
  const across = Math.ceil(data.width / step.width)
  const count = across * Math.ceil(data.height / step.height)
  if (count > MOST_BLOCKS) unsupported('has too many tiles')
  return Array.from({ length: count }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)]
    const [x, y] = [column * step.width, row * step.height]
    const [width, height] = [Math.min(step.width, data.width - x), Math.min(step.height, data.height - y)]
    const rawBytes = width * height * bytesPerPixel
    if (rawBytes > MOST_BLOCK_BYTES) unsupported('has too much in one block')
    const cursor = new Cursor(bytes, Number(bytes.readBigUInt64LE(part.tableAt + 8 * index)))
    const address = [...part.address, ...(tile ? [column, row, 0, 0] : [data.top + y])]
    if (address.some((number) => cursor.int() !== number)) throw new RangeError()
    return { x, y, width, height, rawBytes, data: cursor.take(cursor.int()) }
  })
}
