import { formatOfPath } from '../core/image-formats'
import { InputError, messageOf } from '../core/input-error'
import { parseScene, type ParsedScene } from '../core/project/parse'
import { LIMITS } from '../core/scene/limits'
import { streamAtomically } from './atomic-file'
import { sceneInPng } from './images/png-scene'
import { decodeUserText, readUserFile, readUserText, withPathInErrors } from './user-file'

/** The text of a scene file, or of the scene that a PNG carries. */
export async function readSceneText(path: string): Promise<string> {
  if (formatOfPath(path) !== 'png') return readUserText(path)
  const bytes = await sceneInPng(await readUserFile(path)).catch((error: unknown) => {
    throw new InputError(`${path}: ${messageOf(error)}`)
  })
  return decodeUserText(path, bytes)
}

export async function readSceneFile(path: string): Promise<ParsedScene & { text: string }> {
  const text = await readSceneText(path)
  return { text, ...withPathInErrors(path, () => parseScene(text)) }
}

/** Leaves the old file alone rather than write one that is too large to be opened again. */
export const writeSceneFile = (path: string, chunks: Iterable<Uint8Array>): Promise<void> =>
  streamAtomically(path, withinFileLimit(chunks))

function* withinFileLimit(chunks: Iterable<Uint8Array>): Generator<Uint8Array, void> {
  let size = 0
  for (const chunk of chunks) {
    size += chunk.length
    if (size > LIMITS.fileBytes) throw new Error(`it would be over the limit of ${LIMITS.fileBytes / 1e6} MB`)
    yield chunk
  }
}
