import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../core/input-error'
import { LIMITS } from '../core/scene/limits'
import { fileError } from './file-error'

/** Reads a file that the user named, unless it is too large. */
export async function readUserFile(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path)
    if (!stats.isFile()) throw new Error('it is not a file')
    if (stats.size > LIMITS.fileBytes) throw new Error(`it is over the limit of ${LIMITS.fileBytes / 1e6} MB`)
    return await readFile(path)
  } catch (error) {
    throw fileError(path, 'cannot be read', error)
  }
}

/** A text that differs once the file has been changed or replaced. Null if there is no file. */
export const fileStamp = (path: string): Promise<string | null> =>
  stat(path, { bigint: true }).then(
    ({ size, mtimeNs, ctimeNs }) => `${size} ${mtimeNs} ${ctimeNs}`,
    () => null,
  )

/** Reads UTF-8, with or without a byte-order mark. */
export const readUserText = async (path: string): Promise<string> => decodeUserText(path, await readUserFile(path))

export function decodeUserText(path: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new InputError(`${path}: the file is not UTF-8 text; save it again with the UTF-8 encoding`)
  }
}

/** Runs `read`, and puts the file's path before the message of any fault that it finds. */
export function withPathInErrors<Value>(path: string, read: () => Value): Value {
  try {
    return read()
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error
  }
}
