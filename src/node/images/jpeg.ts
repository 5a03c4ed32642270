// The library holds a whole file in a plain array, at eight bytes for each. So every band is encoded as a JPEG of its
// own, and their scans are joined with restart markers: https://www.w3.org/Graphics/JPEG/itu-t81.pdf, B.2 and E.1.4.
import { encode } from 'jpeg-js'
import type { Finish } from '../../core/scene/types'
import { BAND_ROWS, bandTops, toDisplayOnWhite, type Picture } from './picture'

export const JPEG_QUALITY = 92

const BLOCK_SIDE = 8
const [START_OF_FRAME, FIRST_RESTART, END_OF_IMAGE, START_OF_SCAN, RESTART_INTERVAL] = [0xc0, 0xd0, 0xd9, 0xda, 0xdd]

export async function* encodeJpeg(picture: Picture, finish: Finish): AsyncGenerator<Uint8Array> {
  const { width, height } = picture
  for (const [index, top] of bandTops(picture).entries()) {
    const rgba = toDisplayOnWhite(await picture.band(top), finish)
    const { head, scan } = compress(rgba, width)
    yield index === 0 ? headOfWhole(head, width, height) : Uint8Array.of(0xff, FIRST_RESTART + ((index - 1) % 8))
    yield top + BAND_ROWS < height && hasSpareByte(scan, rgba, width) ? scan.subarray(0, -2) : scan
  }
  yield Uint8Array.of(0xff, END_OF_IMAGE)
}

function compress(data: Uint8Array, width: number): { head: Buffer; scan: Buffer } {
  const file = encode({ data, width, height: data.length / (4 * width) }, JPEG_QUALITY).data
  const scanStart = endOfSegment(file, findSegment(file, START_OF_SCAN))
  return { head: file.subarray(0, scanStart), scan: file.subarray(scanStart, -2) }
}

const endOfSegment = (file: Buffer, at: number) => at + 2 + file.readUInt16BE(at + 2)

function findSegment(file: Buffer, marker: number): number {
  let at = 2
  while (file[at + 1] !== marker) at = endOfSegment(file, at)
  return at
}

function headOfWhole(head: Buffer, width: number, height: number): Buffer {
  head.writeUInt16BE(height, findSegment(head, START_OF_FRAME) + 5)
  const blocks = Math.ceil(width / BLOCK_SIDE) * (BAND_ROWS / BLOCK_SIDE)
  const interval = Uint8Array.of(0xff, RESTART_INTERVAL, 0, 4, blocks >> 8, blocks & 0xff)
  const at = findSegment(head, START_OF_SCAN)
  return Buffer.concat([head.subarray(0, at), interval, head.subarray(at)])
}

/**
 * The library pads a scan that fills its last byte with a whole byte of ones (FF, escaped by 00), which readers reject
 * before a restart marker. Data can end in such a byte too. To tell them apart, the band is encoded again with a copy
 * of its last block after it. That copy's code starts with a zero, just where the data ends.
 */
function hasSpareByte(scan: Buffer, rgba: Uint8Array, width: number): boolean {
  if (scan.at(-2) !== 0xff) return false
  const longer = new Uint32Array(width * (BAND_ROWS + BLOCK_SIDE))
  new Uint8Array(longer.buffer).set(rgba)
  const lastBlockX = BLOCK_SIDE * Math.floor((width - 1) / BLOCK_SIDE)
  for (let y = BAND_ROWS; y < BAND_ROWS + BLOCK_SIDE; y++) {
    for (let x = 0; x < Math.min(width, BLOCK_SIDE); x++)
      longer[y * width + x] = longer[(y - BLOCK_SIDE) * width + Math.min(width - 1, lastBlockX + x)]
  }
  return compress(new Uint8Array(longer.buffer), width).scan[scan.length - 2] < 0x80
}
