import type { BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { messageOf } from '../core/input-error'
import { cameraSchema, finishSchema, materialSchema, renderSchema, skySchema } from '../core/project/schema'
import { filmToDisplay } from '../core/render/display'
import { LiveSession } from '../core/render/live-session'
import type { TracerPool } from '../core/render/pool'
import { renderScene } from '../core/render/render'
import { swatchScene } from '../core/scene/swatch'
import { environmentOfSky } from './environment'
import { emit, handle } from './ipc'

const { width, height, samples, seed, maxDepth, transparent, lightSampling } = renderSchema.shape

const requestSchema = z.object({
  view: z.int(),
  samples,
  finish: finishSchema,
  changes: z.partial(
    z.object({
      spheres: z.instanceof(Float64Array),
      assignments: z.instanceof(Uint32Array),
      look: z.object({ materials: z.array(materialSchema), sky: skySchema }),
      view: z.object({ camera: cameraSchema, width, height, seed, maxDepth, transparent, lightSampling }),
    }),
  ),
})

const swatchSchema = z.object({ material: materialSchema, side: z.int().check(z.gte(1), z.lte(256)) })

/** Traces what the window shows while the user edits: the live view, and the materials' swatches. */
export function serveLiveView(window: BrowserWindow, pool: TracerPool): void {
  let session: LiveSession | undefined
  const stop = () => {
    session?.close()
    session = undefined
  }

  handle('showLive', requestSchema, async (request) => {
    const showing = (session ??= new LiveSession(
      pool,
      (frame) => emit('liveFrame', frame),
      (error) => emit('liveFailed', messageOf(error)),
    ))
    const { look } = request.changes
    // The window reports an image that cannot be read, and the view goes on under a plain sky.
    const light = look && { environment: await environmentOfSky(look.sky).catch(() => undefined) }
    if (showing === session) showing.show({ ...request, changes: { ...request.changes, ...light } })
  })
  handle('stopLive', z.undefined(), stop)
  window.webContents.on('did-start-navigation', stop)
  window.on('closed', stop)

  handle('traceSwatch', swatchSchema, async ({ material, side }) => {
    const scene = swatchScene(material, side)
    return filmToDisplay(await renderScene(pool, scene), scene.finish)
  })
}
