import { InputError } from '../input-error'

export const DECIMAL_MARKS = ['point', 'comma'] as const
export type DecimalMark = (typeof DECIMAL_MARKS)[number]

/** How a file writes its numbers. */
export interface Notation {
  readonly mark: DecimalMark
  /** The user named the mark, so the other one can only group thousands. */
  readonly isStated: boolean
}

const [MINUS, ZERO, POINT, COMMA] = Array.from('-0.,', (mark) => mark.charCodeAt(0))
const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/
/** Fortran writes its exponents with a D, and Mathematica with *^. */
const PARTS = /^([+−-]?)([\d.,][\d.,'’\s]*)(?:(?:[eEdD]|\*\^)([+−-]?\d+))?$/
const DIGITS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
}

/** NaN unless all of `text` is a number with this decimal mark. */
function valueWith(mark: DecimalMark, text: string): number {
  const [, sign, digits = '', exponent = '0'] = PARTS.exec(text) ?? []
  const [, whole = '', fraction = ''] = DIGITS[mark].exec(digits) ?? []
  if (whole === '' && fraction === '') return NaN
  return Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}e${exponent}`.replaceAll('−', '-'))
}

const marksThatFit = (text: string) => DECIMAL_MARKS.filter((mark) => !Number.isNaN(valueWith(mark, text)))

export const isNumber = (text: string): boolean => PLAIN.test(text) || marksThatFit(text).length > 0

/** Whether the decimal mark decides the value, as for 1,234. */
export const isAmbiguous = (text: string): boolean => Math.abs(valueWith('point', text) - valueWith('comma', text)) > 0

/** The mark of the first of these texts that can be read in only one way. */
export function findDecimalMark(texts: Iterable<string>): DecimalMark | undefined {
  for (const text of texts) {
    const marks = marksThatFit(text)
    if (marks.length === 1) return marks[0]
  }
  return undefined
}

/**
 * Reads the usual kind of number, such as -12.5, faster than a pattern and `Number` do, and gives NaN
 * for any other. Up to 15 digits and their power of ten are exact, so one division rounds correctly (Clinger, 1990).
 */
function shortDecimal(text: string, mark: number): number {
  const first = text.charCodeAt(0) === MINUS ? 1 : 0
  if (text.length === first || text.length - first > 15) return NaN
  let digits = 0
  let divisor = 0
  for (let at = first; at < text.length; at++) {
    const code = text.charCodeAt(at)
    const digit = code - ZERO
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit
      divisor *= 10
    } else if (code === mark && divisor === 0 && at > first && at < text.length - 1) divisor = 1
    else return NaN
  }
  return (first ? -digits : digits) / (divisor || 1)
}

/** Throws an `InputError` whose message continues a sentence about the value. */
export function readNumber(text: string, { mark, isStated }: Notation): number {
  const short = shortDecimal(text, mark === 'point' ? POINT : COMMA)
  if (!Number.isNaN(short)) return short
  if (mark === 'point' ? PLAIN.test(text) : /^-?\d+(?:,\d+)?$/.test(text)) {
    return Number(mark === 'point' ? text : text.replace(',', '.'))
  }
  const value = valueWith(mark, text)
  const other = mark === 'point' ? 'comma' : 'point'
  if (Number.isNaN(value)) {
    throw new InputError(
      isNumber(text) ? `which has a decimal ${other} among decimal ${mark}s` : 'which is not a number',
    )
  }
  if (!isStated && text.includes(other === 'comma' ? ',' : '.') && isAmbiguous(text)) {
    throw new InputError(`which may be ${value} or ${valueWith(other, text)}; choose the decimal mark (--decimal)`)
  }
  return value
}
