// OpenEXR's Huffman streams, as in PIZ and DWA blocks, have no checksum. Damage nearly always changes how many values
// a stream holds, though, and counting them is many times quicker than decoding the picture.

const HEAD_BYTES = 20
const LAST_SYMBOL = 2 ** 16
const LONGEST_CODE = 58
/** In the table, lengths over the longest stand for runs of unused symbols. This one is followed by its run's length. */
const LONG_GAP = 63
const QUICK_BITS = 12

/** Up to 17 bits, from the highest down. Past the end they are 0. */
function bitsAt(bytes: Uint8Array, bit: number, count: number): number {
  const at = bit >>> 3
  return (((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8)) << (bit & 7)) >>> (32 - count)
}

/** How many codes there are of each length, the length of the last symbol's, and the byte after the table. */
function readTable(stream: Buffer) {
  const [first, last] = [stream.readUInt32LE(0), stream.readUInt32LE(4)]
  if (last > LAST_SYMBOL) throw new RangeError()
  const counts = new Uint32Array(LONGEST_CODE + 1)
  let [bit, length] = [8 * HEAD_BYTES, 0]
  const take = (count: number) => bitsAt(stream, (bit += count) - count, count)
  for (let symbol = first; symbol <= last; symbol++) {
    length = take(6)
    if (length === LONG_GAP) symbol += take(8) + 5
    else if (length > LONGEST_CODE) symbol += length - LONGEST_CODE
    else counts[length]++
  }
  if (length < 1 || length > LONGEST_CODE) throw new RangeError()
  return { counts, lastLength: length, end: Math.ceil(bit / 8) }
}

/** Throws a RangeError unless `stream` holds exactly this many values. */
export function checkHuffmanStream(stream: Buffer, values: number): void {
  const { counts, lastLength, end } = readTable(stream)
  const [data, bits] = [stream.subarray(end), stream.readUInt32LE(12)]
  if (bits > 8 * data.length) throw new RangeError()

  // The codes are canonical, the longest first. Every string of bits must start with one, so they pair off to the root.
  const firstCodes = new Float64Array(LONGEST_CODE + 1)
  for (let length = LONGEST_CODE; length > 0; length--)
    firstCodes[length - 1] = (firstCodes[length] + counts[length]) / 2
  if (firstCodes[0] !== 1 || !firstCodes.every(Number.isInteger)) throw new RangeError()
  // The last symbol repeats the value before it, as often as the next 8 bits say.
  const repeatCode = firstCodes[lastLength] + counts[lastLength] - 1
  const quickLengths = new Uint8Array(2 ** QUICK_BITS)
  for (let length = QUICK_BITS; length > 0; length--)
    quickLengths.fill(length, firstCodes[length] << (QUICK_BITS - length))

  let bit = 0
  let found = 0
  while (bit < bits) {
    let code = bitsAt(data, bit, QUICK_BITS)
    let length = quickLengths[code]
    if (length > 0) code >>>= QUICK_BITS - length
    else for (length = QUICK_BITS; code < firstCodes[length]; length++) code = 2 * code + bitsAt(data, bit + length, 1)
    bit += length
    if (length === lastLength && code === repeatCode) {
      found += bitsAt(data, bit, 8)
      bit += 8
    } else found++
  }
  if (bit !== bits || found !== values) throw new RangeError()
}
