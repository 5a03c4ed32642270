import { InputError } from '../input-error'
import type { Steps } from '../steps'
import { readCsv } from './csv'
import type { DataFormat } from './formats'
import { readPdb } from './pdb'
import type { ReadOptions, Table } from './table'
import { readXyz } from './xyz'

const READERS = { csv: readCsv, xyz: readXyz, pdb: readPdb }

/** Finds a file's columns and rows, or throws an `InputError` with the line and the cause. */
export function* readTable(text: string, format: DataFormat, options: ReadOptions = {}): Steps<Table> {
  if (!/\S/.test(text)) throw new InputError('the file is empty')
  // UTF-16 without a byte-order mark is valid UTF-8, with every other character zero.
  if (text.slice(0, 4).includes('\0'))
    throw new InputError('the file is not UTF-8 text; save it again with the UTF-8 encoding')
  return yield* READERS[format](text, options)
}
