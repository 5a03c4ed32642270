import { parseScene, type ParsedScene } from '../core/project/parse'
import { readUserText, withPathInErrors } from './user-file'

export async function readSceneFile(path: string): Promise<ParsedScene & { text: string }> {
  const text = await readUserText(path)
  return { text, ...withPathInErrors(path, () => parseScene(text)) }
}
