import type { BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { environmentOf } from '../core/environment/of-sky'
import { messageOf } from '../core/input-error'
import { cameraSchema, finishSchema, materialSchema, renderSchema, skySchema } from '../core/project/schema'
import { denoiseFilm } from '../core/render/denoise'
import { filmToDisplay } from '../core/render/display'
import { estimateSeconds } from '../core/render/estimate'
import { LiveSession } from '../core/render/live-session'
import type { TracerPool } from '../core/render/pool'
import { renderScene } from '../core/render/render'
import { swatchScene } from '../core/scene/swatch'
import type { Sky } from '../core/scene/types'
import { environmentOfSky } from './environment'
import { emit, handle } from './ipc'

const { width, height, samples, seed, maxDepth, transparent, lightSampling } = renderSchema.shape

const packedSchema = z.object({
  spheres: z.instanceof(Float64Array),
  assignments: z.instanceof(Uint32Array),
  materials: z.instanceof(Float32Array),
  sky: skySchema,
  view: z.object({ camera: cameraSchema, width, height, seed, maxDepth, transparent, lightSampling }),
})

const requestSchema = z.object({ view: z.int(), samples, finish: finishSchema, changes: z.partial(packedSchema) })

const trialSchema = z.object({ scene: packedSchema, samples, denoise: z.boolean() })

const swatchSchema = z.object({
  subject: z.union([z.object({ material: materialSchema }), z.object({ sky: skySchema })]),
  side: z.int().check(z.gte(1), z.lte(256)),
})

/** The window reports an image that cannot be read, and what it shows goes on under a plain sky. */
const environmentToShow = (sky: Sky) => environmentOfSky(sky).catch(() => environmentOf(sky))

/** Traces what the window shows while the user edits: the live view, swatches, and the trial for an estimate. */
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
    const { sky } = request.changes
    const light = sky && { environment: await environmentToShow(sky) }
    if (showing === session) showing.show({ ...request, changes: { ...request.changes, ...light } })
  })
  handle('stopLive', z.undefined(), stop)
  window.webContents.on('did-start-navigation', stop)
  window.on('closed', stop)

  handle('traceSwatch', swatchSchema, async ({ subject, side }) => {
    const scene = swatchScene(subject, side)
    const environment = await environmentToShow(scene.sky)
    const film = await renderScene(pool, scene, { environment })
    return filmToDisplay(
      scene.finish.denoise ? await denoiseFilm(pool, scene, film, { environment }) : film,
      scene.finish,
    )
  })

  let estimating = new AbortController()
  handle('estimateRender', trialSchema, async (trial) => {
    estimating.abort()
    const { signal } = (estimating = new AbortController())
    try {
      return await estimateSeconds(pool, trial, { signal, environment: await environmentToShow(trial.scene.sky) })
    } catch (error) {
      if (signal.aborted) return null
      throw error
    }
  })
  handle('cancelEstimate', z.undefined(), () => estimating.abort())
}
