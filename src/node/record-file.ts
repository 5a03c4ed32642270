import * as z from 'zod/mini'
import { InputError } from '../core/input-error'
import { parseJson } from '../core/project/json'
import { writeAtomically } from './atomic-file'
import { readUserText, withPathInErrors } from './user-file'

/** A small JSON file that the app keeps for itself, stamped with its format and version. */
export interface RecordFormat<Fields> {
  readonly format: string
  readonly version: number
  /** For messages, such as "gallery entry". */
  readonly noun: string
  readonly schema: z.ZodMiniType<Fields>
}

/** Writes the fields that the schema knows, and no others. */
export function writeRecord<Fields>(path: string, kind: RecordFormat<Fields>, fields: Fields): Promise<void> {
  const { format, version, schema } = kind
  return writeAtomically(path, `${JSON.stringify({ format, version, ...schema.parse(fields) }, null, 2)}\n`)
}

export async function readRecord<Fields>(path: string, kind: RecordFormat<Fields>): Promise<Fields> {
  const { format, version, noun, schema } = kind
  const text = await readUserText(path)
  return withPathInErrors(path, () => {
    const record = parseJson(text)
    const stamp = stampSchema.safeParse(record).data
    if (stamp?.format !== format) throw new InputError(`this is not a ${noun}`)
    if (stamp.version > version) throw new InputError(`the ${noun} is from a newer Orbray; upgrade Orbray to use it`)
    const fields = schema.safeParse(record)
    if (!fields.success) throw new InputError(`${fields.error.issues[0].path.join('.')}: is missing or damaged`)
    return fields.data
  })
}

const stampSchema = z.object({ format: z.string(), version: z.int() })
