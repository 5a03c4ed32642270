import { InputError } from '../input-error'
import { grouped } from '../project/schema'
import type { Steps } from '../steps'
import { elementGuesser, type NamedAtom } from './atom-names'
import { listHeadings } from './columns'
import { blocksOf, faultAt, START } from './lines'
import { type Batch, checkCount, checkFrame, describeFrames, type ReadOptions, type Row, type Table } from './table'

const HEADINGS = ['atom', 'element', 'x', 'y', 'z', 'chain', 'residue', 'occupancy', 'B-factor', 'name']
/** Past 99,999, the serial number that touches HETATM may be any text. */
const ATOM = /^\s*(ATOM(?![a-z])|HETATM)/i
/** No indent, no tab up to the end of z, and nothing of x in column 30. */
const ALIGNED = /^\S[^\t]{28}[^\t\d-][^\t]{24}/
const MODEL_BOUNDARY = /^(MODEL|ENDMDL|END)\b/i
/** More different names than this are not those of residues, and would fill the memory. */
const MOST_NAMES = 100_000

/** Columns as the format counts them: from 1, with both ends. */
const field = (record: string, first: number, last: number) => record.slice(first - 1, last).trim()

const spaced = (first: string, second: string) => (first && second ? `${first} ${second}` : first || second)

/** Old files have a line number where the element now stands, and docking programs a type that runs past it. */
const statesElement = (record: string) => /^([a-z ][a-z]|[a-z]( |$))(?![a-z])/i.test(record.slice(76, 79))

const nameColumnsOf = (record: string) => record.slice(12, 20)
const namedAtomOf = (columns: string): NamedAtom => ({
  name: columns.slice(0, 4),
  residue: columns.slice(5).trim().toUpperCase(),
})

/** Makes a test that keeps, of each residue's alternate locations, the one that comes first. */
function firstLocations(): (record: string) => boolean {
  const chosen = new Map<string, string>()
  return (record) => {
    const location = field(record, 17, 17)
    if (location === '') return true
    const residue = record.slice(21, 27) + field(record, 73, 76)
    if (!chosen.has(residue)) chosen.set(residue, location)
    return chosen.get(residue) === location
  }
}

/** Reads the Protein Data Bank's fixed-column format. */
export function* readPdb(text: string, { frame = 1 }: ReadOptions): Steps<Table> {
  const model = { block: START, firstLine: 0, lastLine: 0, atoms: 0, alternates: 0 }
  /** Of the atoms with no element. The same ones come again and again. */
  const names = new Set<string>()
  const isKept = firstLocations()
  let frames = 0
  let isInModel = false
  for (const { lines, progress, ...block } of blocksOf(text)) {
    lines.forEach((record, index) => {
      if (!ATOM.test(record)) return void (isInModel &&= !MODEL_BOUNDARY.test(record))
      if (!isInModel && ++frames === frame) Object.assign(model, { block, firstLine: block.line + index })
      isInModel = true
      if (frames !== frame) return
      model.lastLine = block.line + index
      if (isKept(record)) model.atoms++
      else model.alternates++
      if (!statesElement(record) && names.size < MOST_NAMES) names.add(nameColumnsOf(record))
    })
    checkCount(model.atoms)
    yield progress
  }
  if (frames === 0) throw new InputError('there are no ATOM or HETATM records')
  checkFrame(frame, frames, 'model')

  const guess = elementGuesser(Array.from(names, namedAtomOf))
  const guesses = new Map(Array.from(names, (columns) => [columns, guess(namedAtomOf(columns))]))
  function guessElement(record: string): string {
    const columns = nameColumnsOf(record)
    return (guesses.get(columns) ?? guess(namedAtomOf(columns))).element
  }

  function* batches(): Generator<Batch> {
    const { firstLine, lastLine } = model
    for (const { lines, line } of blocksOf(text, model.block)) {
      if (line > lastLine) return
      const rows: Row[] = []
      for (let at = Math.max(line, firstLine); at < line + lines.length && at <= lastLine; at++) {
        const record = lines[at - line]
        if (ATOM.test(record) && isKept(record)) rows.push(rowOf(record, at, guessElement))
      }
      yield { rows, progress: Math.min(1, (line + lines.length - firstLine) / (lastLine + 1 - firstLine)) }
    }
  }

  const notes = describeFrames(frame, frames, 'model')
  if (model.alternates > 0) notes.push({ message: `alternate locations are left out: ${grouped(model.alternates)}` })
  const unsure = new Set([...guesses].flatMap(([columns, { isSure }]) => (isSure ? [] : field(columns, 1, 4))))
  if (unsure.size > 0) {
    const cure = 'if they are not atoms, as in a coarse-grained model, colour by name'
    notes.push({
      message: `elements are guessed from names such as ${listHeadings([...unsure])}; ${cure}`,
      option: 'colorByName',
    })
  }
  const roles = { name: 0, element: 1, x: 2, y: 3, z: 4 }
  return {
    headings: HEADINGS,
    roles,
    categories: HEADINGS.indexOf('name'),
    notable: [],
    notation: { mark: 'point', isStated: false },
    frames,
    notes,
    batches,
  }
}

function rowOf(record: string, line: number, guessElement: (record: string) => string): Row {
  if (record.length < 54) throw faultAt(line, 'the record ends before column 54, where z ends')
  const x = field(record, 31, 38)
  const y = field(record, 39, 46)
  const z = field(record, 47, 54)
  if (!ALIGNED.test(record) || /\s/.test(x) || /\s/.test(y) || /\s/.test(z)) {
    throw faultAt(line, 'the columns have shifted; x, y and z belong in columns 31–38, 39–46 and 47–54')
  }
  const chain = field(record, 22, 22)
  const residue = field(record, 23, 26)
  const name = field(record, 13, 16)
  const atom = spaced(spaced(name, field(record, 18, 20)), spaced(chain, field(record, 23, 27)))
  const element = statesElement(record) ? field(record, 77, 78) : guessElement(record)
  return { line, cells: [atom, element, x, y, z, chain, residue, field(record, 55, 60), field(record, 61, 66), name] }
}
