import { type Digits, findShortestDigits } from '../decimal'

const [SPACE, QUOTE, MINUS, POINT, ZERO, BACKSLASH, TILDE] = Array.from(' "-.0\\~', (mark) => mark.charCodeAt(0))
const MOST_BYTES_A_CHARACTER = 3
/** A sign, a zero, a point and 22 decimals. */
const MOST_NUMBER_BYTES = 25

/** Text that is written again and again, made ready to be copied four bytes at a time. */
export class Fragment {
  readonly words: Int32Array
  readonly length: number

  constructor(text: string) {
    this.words = new Int32Array(text.length)
    this.length = new TextEncoder().encodeInto(text, new Uint8Array(this.words.buffer)).written
  }
}

/** Writes JSON text straight into bytes. Joining the small strings of a million spheres is far slower. */
export class JsonWriter {
  private bytes = new Uint8Array(1024)
  private view = new DataView(this.bytes.buffer)
  private length = 0
  private readonly found: Digits = { firstNine: 0, lastEight: 0, decimals: 0 }

  put({ words, length: count }: Fragment): this {
    this.makeRoom(count + 3)
    const { view, length } = this
    for (let at = 0; at < count; at += 4) view.setInt32(length + at, words[at >> 2], true)
    this.length += count
    return this
  }

  /** Text that is JSON already. */
  raw(text: string): this {
    this.makeRoom(MOST_BYTES_A_CHARACTER * text.length)
    const { bytes, length } = this
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code > TILDE) {
        this.length += new TextEncoder().encodeInto(text, bytes.subarray(length)).written
        return this
      }
      bytes[length + at] = code
    }
    this.length += text.length
    return this
  }

  string(text: string): this {
    this.makeRoom(text.length + 2)
    const { bytes, length } = this
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) return this.raw(JSON.stringify(text))
      bytes[length + 1 + at] = code
    }
    bytes[length] = bytes[length + 1 + text.length] = QUOTE
    this.length += text.length + 2
    return this
  }

  /** As JSON spells it, but with the sign of -0, so that it comes back bit for bit. */
  number(value: number): this {
    const size = Math.abs(value)
    const millionths = Math.round(size * 1e6)
    // Data mostly have up to six decimals, and no two decimals of up to 15 digits are the same double.
    const isShort = millionths < 1e15 && millionths / 1e6 === size
    if (!isShort && !findShortestDigits(size, this.found)) return this.raw(JSON.stringify(value))
    this.makeRoom(MOST_NUMBER_BYTES)
    if (value < 0 || Object.is(value, -0)) this.bytes[this.length++] = MINUS
    if (isShort) this.shortNumber(size | 0, millionths)
    else this.longNumber(this.found)
    return this
  }

  /** Gives what has been written, and starts afresh. */
  take(): Uint8Array<ArrayBuffer> {
    const written = this.bytes.slice(0, this.length)
    this.length = 0
    return written
  }

  private shortNumber(whole: number, millionths: number): void {
    let width = 1
    for (let power = 10; power <= whole; power *= 10) width++
    this.digits(whole, width)
    const fraction = (millionths - whole * 1e6) | 0
    if (fraction === 0) return
    this.bytes[this.length++] = POINT
    this.digits(fraction, 6)
    this.trimDecimals()
  }

  private longNumber({ firstNine, lastEight, decimals }: Digits): void {
    const { bytes } = this
    // The digits begin one place late, and those before the point then move up to make room for it.
    let at = this.length++
    this.digits(firstNine, Math.max(9, decimals - 7))
    this.digits(lastEight, 8)
    for (; at < this.length - decimals - 1; at++) bytes[at] = bytes[at + 1]
    bytes[at] = POINT
    this.trimDecimals()
  }

  private trimDecimals(): void {
    while (this.bytes[this.length - 1] === ZERO) this.length--
    if (this.bytes[this.length - 1] === POINT) this.length--
  }

  private digits(value: number, width: number): void {
    const { bytes, length } = this
    for (let at = length + width - 1; at >= length; at--, value = (value / 10) | 0) bytes[at] = ZERO + (value % 10)
    this.length += width
  }

  private makeRoom(more: number): void {
    if (this.length + more <= this.bytes.length) return
    const larger = new Uint8Array(2 * (this.length + more))
    larger.set(this.bytes)
    this.bytes = larger
    this.view = new DataView(larger.buffer)
  }
}
