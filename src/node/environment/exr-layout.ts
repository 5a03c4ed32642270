// Where an OpenEXR file keeps its pixels. A read past the end of the file throws a RangeError.
import { InputError } from '../../core/input-error'

export interface ExrHeader {
  readonly width: number
  readonly height: number
  readonly top: number
  readonly compression: number
  /** The attribute's bytes. */
  readonly channels: Buffer
  readonly bytesPerPixel: number
  readonly tile?: { readonly width: number; readonly height: number }
  readonly hasParts: boolean
  /** Where the table of the blocks' places starts. */
  readonly tableAt: number
}

/** A rectangle of pixels that was compressed on its own. */
export interface ExrBlock {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  readonly data: Buffer
}

/** By compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA, DWAB. */
const ROWS_IN_BLOCK = [1, 1, 1, 16, 32, 16, 32, 32, 32, 256]
const [DEEP_FLAG, PARTS_FLAG] = [8, 16]
const [HALF, FLOAT] = [1, 2]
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

/** Refuses the channels that three would misread. */
function bytesPerPixelOf(channels: Buffer): number {
  const cursor = new Cursor(channels, 0)
  const types = new Map<string, number>()
  for (let name; (name = cursor.name());) {
    const [type, , xSampling, ySampling] = [cursor.int(), cursor.int(), cursor.int(), cursor.int()]
    if (types.has(name)) throw new RangeError()
    if (type !== HALF && type !== FLOAT) unsupported('has a channel of whole numbers')
    if (xSampling !== 1 || ySampling !== 1) unsupported('has subsampled colour')
    types.set(name, type)
  }
  const colours = (types.has('R') ? ['R', 'G', 'B'] : ['Y']).map((name) => types.get(name))
  if (colours.includes(undefined)) unsupported('has neither R, G and B channels nor a Y channel')
  if (new Set(colours).size > 1) unsupported('mixes 16-bit and 32-bit colour')
  return [...types.values()].reduce((sum, type) => sum + 2 * type, 0)
}

/** Of a file with several parts, the first. */
export function readExrHeader(bytes: Buffer): ExrHeader {
  const cursor = new Cursor(bytes.subarray(0, MOST_HEADER_BYTES), 4)
  const flags = cursor.take(4)[1]
  const attributes = readAttributes(cursor)
  const hasParts = (flags & PARTS_FLAG) !== 0
  if (hasParts) while (readAttributes(cursor).size > 0);
  const attribute = (name: string) => attributes.get(name) ?? Buffer.alloc(0)

  if (flags & DEEP_FLAG) unsupported('holds deep data')
  if (attribute('envmap')[0] === 1) throw new InputError('the image is a cube map; it must be equirectangular')
  const compression = attribute('compression').readUInt8()
  if (compression >= ROWS_IN_BLOCK.length) unsupported('has an unknown compression')
  const [left, top, right, bottom] = [0, 4, 8, 12].map((at) => attribute('dataWindow').readInt32LE(at))
  const channels = attribute('channels')
  const tiles = attributes.get('tiles')
  return {
    width: right - left + 1,
    height: bottom - top + 1,
    top,
    compression,
    channels,
    bytesPerPixel: bytesPerPixelOf(channels),
    tile: tiles && { width: tiles.readUInt32LE(0), height: tiles.readUInt32LE(4) },
    hasParts,
    tableAt: cursor.at,
  }
}

/** The blocks of the picture at its full size. */
export function readExrBlocks(bytes: Buffer, header: ExrHeader): ExrBlock[] {
  const step = header.tile ?? { width: header.width, height: ROWS_IN_BLOCK[header.compression] }
  const across = Math.ceil(header.width / step.width)
  const count = across * Math.ceil(header.height / step.height)
  if (count > MOST_BLOCKS) unsupported('has too many tiles')
  return Array.from({ length: count }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)]
    const [x, y] = [column * step.width, row * step.height]
    const [width, height] = [Math.min(step.width, header.width - x), Math.min(step.height, header.height - y)]
    if (width * height * header.bytesPerPixel > MOST_BLOCK_BYTES) unsupported('has too much in one block')
    const cursor = new Cursor(bytes, Number(bytes.readBigUInt64LE(header.tableAt + 8 * index)))
    const address = [...(header.hasParts ? [0] : []), ...(header.tile ? [column, row, 0, 0] : [header.top + y])]
    if (address.some((number) => cursor.int() !== number)) throw new RangeError()
    return { x, y, width, height, data: cursor.take(cursor.int()) }
  })
}
