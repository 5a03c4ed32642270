import { createContext, Script } from 'node:vm'
import { inflateSync } from 'node:zlib'
import { FloatType } from 'three'
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js'
import type { EnvironmentMap } from '../../core/environment/map'
import { EnvironmentReducer } from '../../core/environment/reducer'
import { InputError } from '../../core/input-error'
import { checkHuffmanStream } from './exr-huffman'
import { readExrBlocks, readExrHeader, type ExrBlock, type ExrHeader } from './exr-layout'

/** Damaged data can send a decoder round in circles. A sound block takes a small part of this. */
const BLOCK_MILLISECONDS = 4000
const ZLIB_COMPRESSIONS = [2, 3, 5]
const PIZ_COMPRESSION = 4
const PIZ_BITMAP_BYTES = 8192
const DWA_COMPRESSIONS = [8, 9]

/**
 * Decodes an OpenEXR file. three trusts what it reads and holds the whole picture, so it is given one checked block at
 * a time, as a small file of its own.
 */
export function decodeExr(bytes: Buffer): EnvironmentMap {
  const loader = new EXRLoader().setDataType(FloatType)
  // Running a script is the one way to put a time limit on code that never yields.
  const [script, context] = [new Script('decode()'), createContext()]
  try {
    const header = readExrHeader(bytes)
    const reducer = new EnvironmentReducer(header.width, header.height)
    const blocks = readExrBlocks(bytes, header)
    // Checking is much quicker than decoding, so damage near the end is found without a long wait.
    for (const block of blocks) checkCompressedData(header, block)
    for (const block of blocks) {
      context.decode = () => loader.parse(fileOfBlock(header, block)).data
      const rgba = script.runInContext(context, { timeout: BLOCK_MILLISECONDS }) as Float32Array
      const { x, y, width, height } = block
      // three's rows run from the bottom.
      for (let row = 0; row < height; row++)
        reducer.addRow(x, y + height - 1 - row, rgba.subarray(4 * width * row, 4 * width * (row + 1)))
    }
    return reducer.map
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('the image is damaged or cut short', { cause: error })
  }
}

/** Throws if a block would swell past its size, fails its checksum or miscounts. three looks at none of these. */
function checkCompressedData({ compression, bytesPerPixel }: ExrHeader, { width, height, data }: ExrBlock): void {
  const rawBytes = width * height * bytesPerPixel
  if (data.length >= rawBytes) return
  if (ZLIB_COMPRESSIONS.includes(compression)) inflateSync(data, { maxOutputLength: rawBytes })
  if (compression === PIZ_COMPRESSION) checkHuffmanStream(huffmanStreamOfPiz(data), rawBytes / 2)
  if (!DWA_COMPRESSIONS.includes(compression)) return

  // Eleven counts, the rules for the channels, and then four streams. Blocks are padded to whole squares of 8.
  const maxOutputLength = 2 * (width + 8) * (height + 8) * bytesPerPixel
  const counts = Array.from({ length: 11 }, (_, index) => Number(data.readBigUInt64LE(8 * index)))
  if (counts.some((count) => count > maxOutputLength)) throw new RangeError()
  const isHuffman = (stream: number) => stream === 1 && counts[10] === 0
  let at = 88 + data.readUInt16LE(88)
  for (const [stream, length] of counts.slice(2, 6).entries()) {
    const packed = data.subarray(at, (at += length))
    if (length === 0) continue
    if (isHuffman(stream)) checkHuffmanStream(packed, counts[8])
    else inflateSync(packed, { maxOutputLength })
  }
}

/** It follows the used range of a bitmap, and its own length. */
function huffmanStreamOfPiz(data: Buffer): Buffer {
  const [first, last] = [data.readUInt16LE(0), data.readUInt16LE(2)]
  if (last >= PIZ_BITMAP_BYTES) throw new RangeError()
  const start = 8 + Math.max(0, last - first + 1)
  return data.subarray(start, start + data.readUInt32LE(start - 4))
}

const ints = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer)

const attribute = (name: string, type: string, value: Buffer) => [
  Buffer.from(`${name}\0${type}\0`),
  ints(value.length),
  value,
]

/** An OpenEXR file whose one tile is `block`. */
function fileOfBlock({ channels, compression }: ExrHeader, { width, height, data }: ExrBlock): ArrayBuffer {
  const [magic, tiledVersion] = [20_000_630, 0x202]
  const parts = [
    ints(magic, tiledVersion),
    ...attribute('channels', 'chlist', channels),
    ...attribute('compression', 'compression', Buffer.of(compression)),
    ...attribute('dataWindow', 'box2i', ints(0, 0, width - 1, height - 1)),
    ...attribute('tiles', 'tiledesc', Buffer.concat([ints(width, height), Buffer.of(0)])),
    Buffer.of(0),
    // The table of places, which three skips, and the tile's address.
    ints(0, 0, 0, 0, 0, 0, data.length),
    data,
  ]
  return new Uint8Array(Buffer.concat(parts)).buffer
}
