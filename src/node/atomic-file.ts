import { randomBytes } from 'node:crypto'
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { InputError } from '../core/input-error'
import { fileError } from './file-error'

/** Writes to a temporary file and renames it, so that `path` holds either its old content or all of the new. */
export async function writeAtomically(path: string, data: string | Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(
      path,
      typeof data === 'string' ? data : Buffer.from(data.buffer, data.byteOffset, data.length),
    )
  } catch (error) {
    throw fileError(path, 'cannot be written', error)
  }
}

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>

/** As `writeAtomically`, for content that is too large to hold at once. */
export async function streamAtomically(path: string, chunks: Chunks): Promise<void> {
  const target = await realpath(path).catch(() => path)
  const temporary = join(dirname(target), `.orbray-${randomBytes(6).toString('hex')}.partial`)
  try {
    const old = await stat(target).catch(() => undefined)
    await writeFile(temporary, chunks, { flag: 'wx', mode: old?.mode, flush: true })
    await rename(temporary, target)
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {})
    // The source of the chunks may have a complaint of its own.
    throw error instanceof InputError ? error : fileError(path, 'cannot be written', error)
  }
}
