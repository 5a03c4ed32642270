import { messageOf } from '../../core/input-error'
import { imagesOf, relocate, relocationsBy } from '../../core/scene/assets'
import { setSky } from '../../core/scene/settings'
import type { Scene } from '../../core/scene/types'
import { ask } from '../service/client'
import { useEditor } from '../state/editor'
import { useEnvironment } from '../state/environment'
import { notify } from '../state/notices'
import { useShell } from '../state/shell'
import { tryEdit } from '../state/undoable'
import { onEvent, reportFailure, request } from '../desktop/bridge'

/** Keeps `useEnvironment` in step with the scene, and takes the images that are dropped on the window. */
export function connectSkyImage(): void {
  onEvent('imageOffered', (path) => void reportFailure(lightWithImage(path)))
  useEditor.subscribe(({ scene, documentId }, before) => {
    const path = imagesOf(scene).at(0)
    if (path !== useEnvironment.getState().path || documentId !== before.documentId) void load(path)
  })
}

async function load(path?: string): Promise<void> {
  const loading = { path }
  useEnvironment.setState(loading, true)
  if (path === undefined) return
  const outcome = await ask('readImage', path).then(
    (map) => ({ map, error: undefined }),
    (error: unknown) => ({ error: messageOf(error) }),
  )
  if (useEnvironment.getState() !== loading) return
  useEnvironment.setState(outcome)
  if (outcome.error) notify('warning', `${outcome.error}\nRelink the image in the Sky panel.`)
}

export async function chooseSkyImage(): Promise<void> {
  const path = await request('chooseImage')
  if (path !== null) await lightWithImage(path)
}

/** The image is read first, so that a bad one leaves the scene as it is. */
async function lightWithImage(path: string): Promise<void> {
  const { documentId } = useEditor.getState()
  const map = await ask('readImage', path)
  if (useEditor.getState().documentId !== documentId) return
  useEditor.getState().gesture?.commit()
  useEnvironment.setState({ path, map }, true)
  useShell.setState({ inspectorTab: 'sky' })
  tryEdit('Choose sky image', ({ scene }) => {
    const kept = 'rotation' in scene.sky ? scene.sky : { rotation: 0, strength: 1 }
    // A new object even for the same path, so that the live view takes up an image that has come back.
    return { scene: { ...scene, sky: { ...setSky(scene, { ...kept, type: 'image', path }).sky } } }
  })
}

const withImagePath = async (scene: Scene, how: 'locateImage' | 'nameImage', file: number) =>
  relocate(scene, await relocationsBy(imagesOf(scene), (path) => request(how, { file, path })))

/** A scene read from `file`, as the editor holds it: with its image's absolute location. */
export const fromFile = (scene: Scene, file: number): Promise<Scene> => withImagePath(scene, 'locateImage', file)

/** The editor's scene, as `file` holds it: with its image's relative path. */
export const forFile = (scene: Scene, file: number): Promise<Scene> => withImagePath(scene, 'nameImage', file)
