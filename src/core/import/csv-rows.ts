import Papa from 'papaparse'
import { blocksOf, faultAt, LONGEST_LINE } from './lines'
import type { Batch, Row } from './table'

/** A space stands for any run of blanks. */
export const DELIMITERS = ['\t', ';', '|', ',', ' '] as const
export type Delimiter = (typeof DELIMITERS)[number]

/** Splits at blanks, but for those between double quotes. */
export function splitWords(line: string): string[] {
  const words = line.match(/"[^"]*"(?!\S)|\S+/g) ?? []
  return line.includes('"') ? words.map((word) => word.replace(/^"(.*)"$/, '$1')) : words
}

// A spreadsheet runs a cell that begins with = + - or @, and shows one that begins with an apostrophe as text. Where
// the list separator is a semicolon, a cell also begins after one of those.
const RISKY = String.raw`(?=[\s'=+@＝＋－＠-])`
const NEEDS_GUARD = new RegExp(String.raw`(?<=^|[;\t\n])${RISKY}`, 'g')
const GUARD = new RegExp(String.raw`(?<=^|[;\t\n])'${RISKY}`, 'g')

/** An apostrophe at the end keeps a space there from being trimmed. */
export const guardText = (text: string): string => text.replace(NEEDS_GUARD, "'").replace(/\s'*$/, "$&'")
export const unguardText = (text: string): string =>
  text.includes("'") ? text.replace(/(\s'*)'$/, '$1').replace(GUARD, '') : text

/** Papa Parse takes a quote after a space, as in `1, "a"`, for part of the text. */
const tidy = (cell: string) => (/^ +".*"\s*$/.test(cell) ? cell.trim().slice(1, -1).replaceAll('""', '"') : cell).trim()

const isFilled = ({ cells }: Row) => cells.some((cell) => cell !== '')

/** The rows from `firstLine` on that are not empty. With `lenient`, faults in quoting are let pass. */
export function* delimitedRows(
  text: string,
  delimiter: Delimiter,
  { firstLine = 1, lenient = false },
): Generator<Batch, void> {
  // The start of a row whose quoted text runs on into the next block.
  let open: readonly string[] = []
  // `Papa.parse` would make a parser for each block. V8 puts those among its long-lived objects, from where they keep
  // every cell alive, at a quarter more time. What Papa Parse calls its fast mode is the slower in V8.
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: false })
  for (const { progress, ...block } of blocksOf(text)) {
    const blockLine = Math.max(firstLine, block.line)
    const lines = block.lines.slice(blockLine - block.line)
    if (delimiter === ' ') {
      const rows = lines.map((content, index) => ({ line: blockLine + index, cells: splitWords(content) }))
      yield { rows: rows.filter(isFilled), progress }
      continue
    }
    const all = open.concat(lines)
    const content = all.join('\n')
    const needsTidying = content.includes(' "')
    const { data, errors } = parser.parse(content, 0, false) as Papa.ParseResult<string[]>
    const topLine = blockLine - open.length
    let line = topLine
    const rows = data.map((cells): Row => {
      const row = { line: line++, cells }
      if (data.length < all.length)
        for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1
      for (let at = 0; at < cells.length; at++) cells[at] = needsTidying ? tidy(cells[at]) : cells[at].trim()
      return row
    })
    open = []
    if (errors.length > 0 && !lenient) {
      const [{ code, row = 0 }] = errors
      const start = rows[row].line
      if (code !== 'MissingQuotes')
        throw faultAt(start, 'a double quote is not closed, or one in the text is not doubled')
      if (progress === 1 || content.length > LONGEST_LINE) throw faultAt(start, 'a double quote is never closed')
      open = all.slice(start - topLine)
      rows.pop()
    }
    yield { rows: rows.filter(isFilled), progress }
  }
}
