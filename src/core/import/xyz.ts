import { InputError, type Remark } from '../input-error'
import { quote } from '../project/parse'
import type { Steps } from '../steps'
import { elementsOfNames, LETTERED_NAME } from './atom-names'
import { guessRoles } from './columns'
import { splitWords } from './csv-rows'
import { blocksOf, faultAt, type Place } from './lines'
import { findDecimalMark } from './numbers'
import {
  type Batch,
  checkCount,
  checkFrame,
  checkWidth,
  describeFrames,
  firstRows,
  MOST_COLUMNS,
  type ReadOptions,
  type Table,
  unnamed,
} from './table'

interface Frame {
  /** The block in which the frame begins. */
  readonly block: Place
  /** The line of the count. The comment is on the next, and the atoms follow. */
  readonly line: number
  readonly count: number
  comment: string
  found: number
  /** Whether an atom's line begins as a name in a protein does. */
  mayHaveNames: boolean
}

const PLAIN_HEADINGS = ['element', 'x', 'y', 'z']
/** LAMMPS writes types where elements belong, unless it is told their elements. */
const LAMMPS_COMMENT = /\bAtoms\.\s*Timestep:/i

/** Reads XYZ and extended XYZ. */
export function* readXyz(text: string, { frame: wanted = 1, decimal }: ReadOptions): Steps<Table> {
  const { frame, frames, notes } = yield* findFrame(text, wanted)
  const declared = declaredHeadings(frame)
  const needed = declared ?? PLAIN_HEADINGS

  /** With `elements`, each row gets its own as one more column. */
  function* batches(elements?: readonly string[]): Generator<Batch> {
    let left = frame.count
    for (const { lines, line: firstLine } of blocksOf(text, frame.block)) {
      const rows = []
      for (let index = Math.max(0, frame.line + 2 - firstLine); index < lines.length && rows.length < left; index++) {
        const [line, cells] = [firstLine + index, splitWords(lines[index])]
        if (cells.length === 0) continue
        if (cells.length < needed.length) {
          throw faultAt(
            line,
            `an atom needs ${needed.length} values (${needed.slice(0, 12).join(' ')}), but this has ${cells.length}`,
          )
        }
        if (elements) cells[headings.length - 1] = elements[frame.count - left + rows.length]
        rows.push({ line, cells })
      }
      left -= rows.length
      yield { rows, progress: 1 - left / frame.count }
      if (left === 0) return
    }
  }

  const sample = firstRows(batches(), 200)
  if (sample.length > 0) checkWidth(sample[0].cells.length, sample[0].line)
  const headings = (sample[0]?.cells ?? needed).map((_, column) => needed[column] ?? unnamed(column))
  const notable = [...headings.keys()].slice(needed.length)
  const { element: labelColumn } = guessRoles(headings).roles
  let guess: string | undefined
  let elements: readonly string[] | undefined
  if (labelColumn === 0 && frame.mayHaveNames) elements = elementsOfNames(yield* firstCells(batches()))
  if (elements) {
    headings[0] = 'name'
    headings.push('element')
    guess = 'column 1 is taken for the names of atoms rather than symbols, so CA in a chain is a carbon'
  } else if (labelColumn !== undefined && headings[labelColumn] !== 'atomic number') {
    const numbers = new Set(sample.map(({ cells }) => Number(cells[labelColumn])))
    const start = `the numbers in column ${labelColumn + 1} are taken for`
    if (LAMMPS_COMMENT.test(frame.comment) && [...numbers].every(Number.isInteger)) {
      headings[labelColumn] = 'type'
      guess = `${start} LAMMPS's types, and not for elements`
    } else if (Math.max(...numbers) <= numbers.size) guess = `${start} atomic numbers, though they count up as types do`
  }
  const { roles, doubt } = guessRoles(headings)
  const mark = decimal ?? findDecimalMark(sample.flatMap(({ cells }) => cells[roles.x ?? 0])) ?? 'point'
  const notation = { mark, isStated: !!decimal }
  return { headings, roles, doubt, guess, notable, notation, frames, notes, batches: () => batches(elements) }
}

function* firstCells(batches: Iterable<Batch>): Steps<string[]> {
  const cells: string[] = []
  for (const { rows, progress } of batches) {
    for (const row of rows) cells.push(row.cells[0])
    yield progress
  }
  return cells
}

function* findFrame(text: string, wanted: number): Steps<{ frame: Frame; frames: number; notes: Remark[] }> {
  let frames = 0
  let latest: Frame | undefined
  let frame: Frame | undefined
  let fault: InputError | undefined
  scan: for (const { lines, progress, ...block } of blocksOf(text)) {
    for (let index = 0; index < lines.length; index++) {
      const [line, content] = [block.line + index, lines[index].trim()]
      if (latest && line === latest.line + 1) latest.comment = content
      else if (content === '') continue
      else if (latest && latest.found < latest.count) {
        latest.found++
        if (latest === frame) frame.mayHaveNames ||= LETTERED_NAME.test(content)
      } else if (/^\d+(\s+[^\s\d.+-].*)?$/.test(content)) {
        latest = { block, line, count: parseInt(content), comment: '', found: 0, mayHaveNames: false }
        if (++frames === wanted) checkCount((frame = latest).count)
      } else {
        const cause = latest
          ? `line ${latest.line} counts ${latest.count} atoms, but there is more`
          : 'an XYZ file begins with its number of atoms (a plain table needs the ending .csv or .txt), but this is'
        fault = faultAt(line, `${cause}: ${quote(content)}`)
        break scan
      }
    }
    yield progress
  }
  if (!latest) throw fault ?? new InputError('the file is empty')
  if (latest.found < latest.count) {
    fault = faultAt(latest.line, `it counts ${latest.count} atoms, but ${latest.found} follow the comment line`)
  }
  // A run that was cut short still has its earlier frames.
  if (fault && frames <= wanted) throw fault
  checkFrame(wanted, frames, 'frame')
  const notes = [
    ...describeFrames(wanted, frames, 'frame'),
    ...(fault ? [{ message: `a later frame is damaged: ${fault.message}` }] : []),
  ]
  return { frame: frame!, frames, notes }
}

/** The columns that an extended XYZ comment declares, as in `Properties=species:S:1:pos:R:3`. */
function declaredHeadings({ comment, line }: Frame): string[] | undefined {
  const declaration = /(?:^|\s)"?properties"?\s*=\s*["']?([^\s"']*)/i.exec(comment)?.[1]
  if (declaration === undefined) return undefined
  const properties = [...declaration.matchAll(/([^:]+):[SRIL]:(\d+)(?::|$)/giy)]
  const width = properties.reduce((sum, [, , count]) => sum + Number(count), 0)
  if (properties.map(([whole]) => whole).join('') !== declaration || width === 0 || width > MOST_COLUMNS) {
    throw faultAt(line + 1, `Properties must be like species:S:1:pos:R:3, but is ${quote(declaration)}`)
  }
  return properties.flatMap(([, name, count]) => {
    if (count === '1') return /^(Z|numbers)$/.test(name) ? 'atomic number' : name
    if (count === '3' && /^pos(itions?)?$/i.test(name)) return ['x', 'y', 'z']
    if (count === '3' && /^colou?rs?$/i.test(name)) return ['red', 'green', 'blue']
    return Array.from({ length: Number(count) }, (_, index) => `${name} ${index + 1}`)
  })
}
