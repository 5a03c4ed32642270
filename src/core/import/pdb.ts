import { InputError } from '../input-error'
import { grouped } from '../project/schema'
import type { Steps } from '../steps'
import { findElement } from './elements'
import { blocksOf, faultAt, START } from './lines'
import { type Batch, checkCount, checkFrame, describeFrames, type ReadOptions, type Row, type Table } from './table'

const HEADINGS = ['atom', 'element', 'x', 'y', 'z', 'chain', 'residue', 'occupancy', 'B-factor']
const ATOM = /^\s*(ATOM|HETATM)(?![a-z])/i
/** No indent, no tab up to the end of z, and nothing of x in column 30. */
const ALIGNED = /^\S[^\t]{28}[^\t\d-][^\t]{24}/
const MODEL_BOUNDARY = /^(MODEL|ENDMDL|END)\b/i
const AMINO_ACID = /^(ALA|ARG|ASN|ASP|CYS|GLN|GLU|GLY|HI[SDEP]|HS[DEP]|ILE|LEU|LYS|MET|PHE|PRO|SER|THR|TRP|TYR|VAL)$/
const CHARMM_IONS = new Map(Object.entries({ SOD: 'Na', POT: 'K', CLA: 'Cl', CAL: 'Ca', CES: 'Cs', LIT: 'Li' }))

/** Columns as the format counts them: from 1, with both ends. */
const field = (record: string, first: number, last: number) => record.slice(first - 1, last).trim()

const spaced = (first: string, second: string) => (first && second ? `${first} ${second}` : first || second)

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
  const model = { block: START, firstLine: 0, lastLine: 0, atoms: 0, alternates: 0, hasAlignedNames: true }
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
      if (record[13] === ' ' && record[12] !== ' ') model.hasAlignedNames = false
    })
    checkCount(model.atoms)
    yield progress
  }
  if (frames === 0) throw new InputError('there are no ATOM or HETATM records')
  checkFrame(frame, frames, 'model')

  function* batches(): Generator<Batch> {
    const { firstLine, lastLine } = model
    const guessElement = elementGuesser(model.hasAlignedNames)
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
  if (model.alternates > 0) notes.push(`alternate locations are left out: ${grouped(model.alternates)}`)
  const roles = { name: 0, element: 1, x: 2, y: 3, z: 4 }
  return {
    headings: HEADINGS,
    roles,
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
  const name = spaced(spaced(field(record, 13, 16), field(record, 18, 20)), spaced(chain, field(record, 23, 27)))
  const stated = field(record, 77, 78)
  // Old files have a line number where the element now stands.
  const element = /^[a-z]+$/i.test(stated) ? stated : guessElement(record)
  return { line, cells: [name, element, x, y, z, chain, residue, field(record, 55, 60), field(record, 61, 66)] }
}

/** Remembers its answers, because the same atoms of the same residues come again and again. */
function elementGuesser(hasAlignedNames: boolean): (record: string) => string {
  const known = new Map<string, string>()
  return (record) => {
    const key = record.slice(12, 20)
    let element = known.get(key)
    if (element === undefined) known.set(key, (element = elementFromName(record, hasAlignedNames)))
    return element
  }
}

/** A name begins with its element, right-aligned in two columns: " CA " is a carbon, and "CA  " is calcium. */
function elementFromName(record: string, hasAlignedNames: boolean): string {
  const [name, residue] = [field(record, 13, 16).toUpperCase(), field(record, 18, 20).toUpperCase()]
  const letter = /[A-Z]/.exec(name)?.[0] ?? name
  // An ion is a residue of its own, and simulation programs align its name as they like.
  if (name === residue && (CHARMM_IONS.has(name) || findElement(name))) return CHARMM_IONS.get(name) ?? name
  if (!/[a-z]/i.test(record[12])) return letter
  // A name of four characters has no room to be aligned: HG11 is a hydrogen.
  if (name.length === 4 && letter === 'H') return letter
  if (AMINO_ACID.test(residue) && (name.length > 2 || !hasAlignedNames)) return letter
  return /^[A-Z]{2}/.test(name) && findElement(name.slice(0, 2)) ? name.slice(0, 2) : letter
}
