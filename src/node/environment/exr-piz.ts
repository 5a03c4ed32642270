// OpenEXR's PIZ compression, after its ImfPizCompressor and ImfWav. hdrify's takes all channels to be of one size.
import { hufUncompress } from 'hdrify/dist/exr/pizHuffman.js'
import type { ExrBlock, ExrChannel } from './exr-layout'

const BITMAP_BYTES = 8192

/** A block holds part of a bitmap of the 16-bit words that occur, and then a Huffman stream of their ranks. */
export function splitPiz(data: Buffer) {
  const [first, last] = [data.readUInt16LE(0), data.readUInt16LE(2)]
  if (last >= BITMAP_BYTES) throw new RangeError()
  const end = 4 + Math.max(0, last - first + 1)
  return { first, bitmap: data.subarray(4, end), stream: data.subarray(end + 4, end + 4 + data.readUInt32LE(end)) }
}

/** Turns a mean and a difference back into two words. */
type Unpair = (words: Uint16Array, a: number, b: number) => void

const unpairNarrow: Unpair = (words, a, b) => {
  const difference = (words[b] << 16) >> 16
  words[a] += (difference & 1) + (difference >> 1)
  words[b] = words[a] - difference
}

const unpairWide: Unpair = (words, a, b) => {
  const difference = words[b]
  words[b] = words[a] - (difference >> 1)
  words[a] = words[b] + difference - 0x8000
}

/** Undoes the Haar wavelet on a plane whose words stand `stride` apart, from the coarsest level to the finest. */
function undoWavelet(words: Uint16Array, { width, height }: ExrBlock, stride: number, unpair: Unpair): void {
  for (let step = 2 ** (30 - Math.clz32(Math.min(width, height))); step >= 1; step /= 2) {
    const [right, down] = [step * stride, step * stride * width]
    for (let y = 0; y + step <= height; y += 2 * step) {
      for (let x = 0; x + step <= width; x += 2 * step) {
        const at = (y * width + x) * stride
        const hasRight = x + 2 * step <= width
        const hasDown = y + 2 * step <= height
        if (hasDown) unpair(words, at, at + down)
        if (hasDown && hasRight) unpair(words, at + right, at + right + down)
        if (hasRight) unpair(words, at, at + right)
        if (hasDown && hasRight) unpair(words, at + down, at + right + down)
      }
    }
  }
}

export function decompressPiz(block: ExrBlock, channels: readonly ExrChannel[]): Uint8Array {
  const { first, bitmap, stream } = splitPiz(block.data)
  const wordOfRank = new Uint16Array(8 * BITMAP_BYTES)
  // Zero always has the first rank.
  let count = 1
  for (let bit = first === 0 ? 1 : 0; bit < 8 * bitmap.length; bit++)
    if (bitmap[bit >> 3] & (1 << (bit & 7))) wordOfRank[count++] = 8 * first + bit

  const ranks = new Uint16Array(block.rawBytes / 2)
  const view = new DataView(stream.buffer, stream.byteOffset, stream.length)
  hufUncompress(stream, view, { value: 0 }, stream.length, ranks, ranks.length)

  const words = new Uint16Array(ranks.length)
  let rowStart = 0
  for (const channel of channels) {
    const [stride, plane] = [channel.bytes / 2, ranks.subarray(rowStart * block.height)]
    for (let word = 0; word < stride; word++)
      undoWavelet(plane.subarray(word), block, stride, count <= 2 ** 14 ? unpairNarrow : unpairWide)
    const length = stride * block.width
    for (let y = 0; y < block.height; y++) {
      const to = (y * words.length) / block.height + rowStart
      for (let x = 0; x < length; x++) words[to + x] = wordOfRank[plane[y * length + x]]
    }
    rowStart += length
  }
  return new Uint8Array(words.buffer)
}
