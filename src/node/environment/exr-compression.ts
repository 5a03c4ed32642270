// Unpacked, a block is a series of rows, and a row holds all of one channel's values and then all of the next's.
import { inflateSync } from 'node:zlib'
import { decompressB44 } from 'hdrify/dist/exr/decompressB44.js'
import { decompressDwa } from 'hdrify/dist/exr/decompressDwa.js'
import { decompressRleBlock } from 'hdrify/dist/exr/decompressRle.js'
import { decompressZip } from 'hdrify/dist/exr/decompressZip.js'
import { checkHuffmanStream } from './exr-huffman'
import { FLOAT, type ExrBlock, type ExrChannel, type ExrPart } from './exr-layout'
import { decompressPiz, splitPiz } from './exr-piz'

/** A block is stored as it is if compression would not shrink it. */
const isPacked = ({ data, rawBytes }: ExrBlock) => data.length < rawBytes

/** Throws if a block would swell past its size, fails its checksum or miscounts. hdrify looks at none of these. */
export function checkBlock({ compression }: ExrPart, block: ExrBlock): void {
  const { width, height, rawBytes, data } = block
  if (!isPacked(block)) return
  if (compression === 'none') throw new RangeError()
  if (compression === 'zip' || compression === 'pxr24') inflateSync(data, { maxOutputLength: rawBytes })
  if (compression === 'piz') checkHuffmanStream(splitPiz(data).stream, rawBytes / 2)
  if (compression !== 'dwa') return

  // Eleven counts, the rules for the channels, and then four streams. Blocks are padded to whole squares of 8.
  const maxOutputLength = 2 * (width + 8) * (height + 8) * (rawBytes / width / height)
  const counts = Array.from({ length: 11 }, (_, index) => Number(data.readBigUInt64LE(8 * index)))
  if (counts.some((count) => count > maxOutputLength)) throw new RangeError()
  const isHuffman = (stream: number) => stream === 1 && counts[10] === 0
  // The first versions have no rules.
  let at = 88 + (counts[0] < 2 ? 0 : data.readUInt16LE(88))
  for (const [stream, length] of counts.slice(2, 6).entries()) {
    const packed = data.subarray(at, (at += length))
    if (length === 0) continue
    if (isHuffman(stream)) checkHuffmanStream(packed, counts[8])
    else inflateSync(packed, { maxOutputLength })
  }
}

/** The pixels of a checked block, and the order of the channels in them. */
export function unpackBlock({ compression, channels }: ExrPart, block: ExrBlock, packedOrder: ExrChannel[]) {
  const { width, height, rawBytes, data } = block
  const unpack = {
    none: () => data,
    rle: () => decompressRleBlock(data, rawBytes),
    zip: () => decompressZip(data),
    piz: () => decompressPiz(block, channels),
    pxr24: () => decompressPxr24(block, channels),
    b44: () => decompressB44(data, width, channels, data.length, height),
    dwa: () => decompressDwa(data, width, packedOrder, data.length, height),
  }
  const [bytes, order] = isPacked(block) ? [unpack[compression](), packedOrder] : [data, channels]
  if (bytes.length !== rawBytes) throw new RangeError()
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), channels: order }
}

/** Each row of a channel holds differences, a byte at a time from the highest. hdrify's fails on odd widths. */
function decompressPxr24({ width, height, rawBytes, data }: ExrBlock, channels: readonly ExrChannel[]): Buffer {
  const [planes, bytes] = [inflateSync(data), Buffer.alloc(rawBytes)]
  let [from, to] = [0, 0]
  for (let y = 0; y < height; y++) {
    for (const channel of channels) {
      const kept = channel.pixelType === FLOAT ? 3 : channel.bytes
      for (let x = 0, value = 0; x < width; x++) {
        for (let byte = 0; byte < kept; byte++)
          value = (value + (planes[from + byte * width + x] << (8 * (channel.bytes - 1 - byte)))) | 0
        for (let byte = 0; byte < channel.bytes; byte++) bytes[to++] = value >> (8 * byte)
      }
      from += kept * width
    }
  }
  if (from !== planes.length) throw new RangeError()
  return bytes
}
