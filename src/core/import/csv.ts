import { InputError } from '../input-error'
import { quote } from '../project/parse'
import { LIMITS } from '../scene/limits'
import type { Steps } from '../steps'
import { guessRoles, namesAxes, type Roles, TEXT_ROLES } from './columns'
import { delimitedRows, type Delimiter, DELIMITERS, splitWords } from './csv-rows'
import { blocksOf, faultAt } from './lines'
import { findDecimalMark, isAmbiguous, isNumber } from './numbers'
import { type Batch, checkCount, checkFrame, firstRows, type ReadOptions, type Row, type Table, unnamed } from './table'

/** How much of a file decides its delimiter, its header and its decimal mark. */
const SAMPLE = { length: 200_000, rows: 200 }

const SUMMARY = /^((grand |sub)?totals?|sum|mean|average):?$/i

const countNumbers = ({ cells }: Row) => cells.filter(isNumber).length
const widthOf = (cells: readonly string[]) => cells.findLastIndex((cell) => cell !== '') + 1
const isComment = ({ cells }: Row) => cells[0].startsWith('#') && (cells.length === 1 || /^#(\s|$)/.test(cells[0]))

/** Reads comma-, semicolon-, tab- or space-separated values. */
export function* readCsv(text: string, { frame = 1, decimal }: ReadOptions): Steps<Table> {
  checkFrame(frame, 1, 'frame')
  const { delimiter, sample } = findDelimiter(text)
  const { header, titles, rest } = findHeader(sample, delimiter)
  const named = header && guessRoles(header)
  const textColumns = new Set(TEXT_ROLES.map((role) => named?.roles[role]))
  const holdsData = (row: Row) => !isComment(row) || (textColumns.has(0) && countNumbers(row) >= 3)
  const body = rest.filter(holdsData)
  if (body.length === 0) throw new InputError('there are no rows of numbers; each sphere needs x, y and z')
  yield* refuseTooManyRows(text, body[0].line)

  const width = header?.length ?? widthOf(body[0].cells)
  const headings = Array.from({ length: width }, (_, column) => header?.[column] || unnamed(column))
  const { roles, doubt } = named ?? rolesByOrder(body, width, delimiter)
  const numbers = body.flatMap(({ cells }) => cells.filter((_, column) => !textColumns.has(column)))
  const lengths = body.flatMap(({ cells }) => [roles.x, roles.y, roles.z].map((column) => cells[column ?? -1] ?? ''))

  const notes = titles.length > 0 ? [`the text above line ${titles.at(-1)!.line + 1} is taken for a title`] : []
  let mark = decimal ?? findDecimalMark([...lengths, ...numbers])
  const unsure = mark === undefined && delimiter === ';' && numbers.find(isAmbiguous)
  if (unsure) {
    mark = unsure.includes(',') ? 'comma' : 'point'
    notes.push(`numbers such as ${unsure} are taken to have a decimal ${mark} (--decimal)`)
  }
  mark ??= delimiter === ';' ? 'comma' : 'point'

  // Text may be left off the end of a row. Without one of its numbers, the others may have moved.
  const least = body[0].cells.findLastIndex((cell, at) => at < width && !textColumns.has(at) && isNumber(cell)) + 1
  function* batches(): Generator<Batch> {
    let last: Row | undefined
    for (const { rows: all, progress } of delimitedRows(text, delimiter, { firstLine: body[0].line })) {
      const rows = all.filter(holdsData)
      for (const { line, cells } of rows) {
        if (cells.length >= least && (cells.length <= width || widthOf(cells) <= width)) continue
        const hint =
          cells.length > width && delimiter === ',' ? '; a decimal comma or a comma in text needs quotes' : ''
        throw faultAt(line, `there are ${width} columns, but this row has ${cells.length}${hint}`)
      }
      last = rows.at(-1) ?? last
      yield { rows, progress }
    }
    // In Orbray's own export every row is a sphere, whatever its name.
    const summary = roles.definition === undefined && last?.cells.find((cell) => SUMMARY.test(cell))
    if (summary) throw faultAt(last!.line, `${quote(summary)} seems to sum up the table; remove this row or rename it`)
  }
  const notable = [...headings.keys()].filter((column) => body.some(({ cells }) => cells[column]))
  return { headings, roles, doubt, notable, notation: { mark, isStated: !!decimal }, frames: 1, notes, batches }
}

/** The delimiter that uncovers the most numbers. */
function findDelimiter(text: string): { delimiter: Delimiter; sample: Row[] } {
  const start = text.slice(0, SAMPLE.length)
  const trials = DELIMITERS.map((delimiter) => {
    const sample = firstRows(delimitedRows(start, delimiter, { lenient: true }), SAMPLE.rows)
    const scoreOf = (row: Row) => (namesAxes(row.cells) ? 2.5 : countNumbers(row) >= 3 ? countNumbers(row) : 0)
    return { delimiter, sample, score: sample.reduce((sum, row) => sum + scoreOf(row), 0) }
  })
  return trials.reduce((best, trial) => (trial.score > best.score ? trial : best))
}

function findHeader(sample: readonly Row[], delimiter: Delimiter) {
  const headingsOf = ({ cells }: Row) => {
    // NumPy writes its header as a comment, with spaces whatever the delimiter.
    const words = cells.length === 1 ? splitWords(cells[0]) : cells
    const headings =
      delimiter === ' ' || cells.length === 1 ? words.filter((word) => !/^(#|[([].*[)\]])$/.test(word)) : words
    return headings.slice(0, widthOf(headings))
  }
  const split = (above: number, header?: string[]) => ({
    header,
    titles: sample.slice(0, above).filter((row) => !isComment(row) && !/^sep=/i.test(row.cells[0])),
    rest: sample.slice(header ? above + 1 : above),
  })

  const allNumbers = sample.findIndex((row) => countNumbers(row) >= Math.max(3, widthOf(row.cells)))
  const top = allNumbers < 0 ? sample : sample.slice(0, allNumbers)
  const isNamed = (row: Row) => namesAxes(headingsOf(row))
  // A title can speak of x, y and z too, so the header is the last such row before the data.
  const firstNamed = top.findIndex(isNamed)
  const data = top.findIndex((row, index) => index > firstNamed && countNumbers(row) >= 2 && !isComment(row))
  const named = top.findLastIndex((row, index) => (data < 0 || index < data) && isNamed(row))
  if (named >= 0) return split(named, headingsOf(sample[named]))

  // A first row with a slip in it must give an error, and not pass for a title.
  const first = sample.findIndex((row) => !isComment(row) && (isNumber(row.cells[0]) || countNumbers(row) >= 2))
  if (first < 0) return split(sample.length)
  const above = first > 0 && !isComment(sample[first - 1]) ? headingsOf(sample[first - 1]) : []
  const isHeader = sample[first - 1]?.cells.length > 1 && above.length >= widthOf(sample[first].cells) - 1
  return isHeader ? split(first - 1, above) : split(first)
}

function rolesByOrder(body: readonly Row[], width: number, delimiter: Delimiter): { roles: Roles; doubt?: string } {
  const roles = Object.fromEntries(['x', 'y', 'z', 'radius'].slice(0, width).map((role, column) => [role, column]))
  const maySplitNumbers = delimiter === ',' && width > 4 && body[0].cells.every((cell) => /^-?\d*$/.test(cell))
  const doubt = `there is no header, and ${width} columns of whole numbers may be fewer with decimal commas`
  return { roles, doubt: maySplitNumbers ? doubt : undefined }
}

/** Stops at the limit of spheres. */
function countOf(mark: string, text: string): number {
  let count = 0
  for (let at = text.indexOf(mark); at >= 0 && count < LIMITS.spheres; at = text.indexOf(mark, at + 1)) count++
  return count
}

/** Counts rows without reading them, so that a file past the limit is refused at once. */
function* refuseTooManyRows(text: string, firstLine: number): Steps<void> {
  if (countOf('\n', text) < LIMITS.spheres && countOf('\r', text) < LIMITS.spheres) return
  let count = 0
  let isQuoted = false
  for (const { lines, line, progress } of blocksOf(text)) {
    lines.forEach((content, index) => {
      if (line + index < firstLine) return
      if (!isQuoted && /\d/.test(content) && !/^\s*#(\s|$)/.test(content)) count++
      for (let at = content.indexOf('"'); at >= 0; at = content.indexOf('"', at + 1)) isQuoted = !isQuoted
    })
    checkCount(count)
    yield progress
  }
}
