import writeFileAtomic from 'write-file-atomic'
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
