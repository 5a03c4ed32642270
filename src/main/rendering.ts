import { buffer } from 'node:stream/consumers'
import type { BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import type { GalleryEntry } from '../core/gallery-entry'
import { parseScene } from '../core/project/parse'
import type { Patch } from '../core/render/film-tracer'
import type { TracerPool } from '../core/render/pool'
import { renderScene, type Progress } from '../core/render/render'
import { createEstimator } from '../core/render/time-left'
import type { GalleryStore } from '../node/gallery-store'
import { encodeImage } from '../node/images/encode'
import { pictureOfFilm } from '../node/images/picture'
import { askBeforeClosing } from './close-guard'
import { confirm } from './dialogs'
import { environmentOfSky } from './environment'
import { thumbnailOf } from './gallery'
import { emit, handle } from './ipc'

/** Each report repaints the window, which without a GPU takes time from the tracers. */
const REPORT_MILLISECONDS = 150
/** A render younger than this is quicker to run again than to be asked about. */
const WORTH_ASKING_MILLISECONDS = 60_000

const jobSchema = z.object({ id: z.int(), name: z.string(), sceneText: z.string() })
type Job = z.infer<typeof jobSchema>

/** Runs the window's renders, and puts each finished one in the gallery. */
export function serveRendering(window: BrowserWindow, pool: TracerPool, gallery: GalleryStore): void {
  const running = new Map<number, { controller: AbortController; startedAt: number }>()

  async function render({ id, name, sceneText }: Job, signal: AbortSignal): Promise<GalleryEntry> {
    const start = performance.now()
    const { scene } = parseScene(sceneText)
    const environment = await environmentOfSky(scene.sky)
    const reporter = createReporter(id)
    const film = await renderScene(pool, scene, { signal, environment, ...reporter.listeners }).finally(reporter.finish)
    const seconds = Math.round(performance.now() - start) / 1000
    const picture = await buffer(
      encodeImage(pictureOfFilm(film), scene, { format: 'png', bitDepth: 8, embedScene: false }),
    )
    signal.throwIfAborted()
    const { width, height, samples } = scene.render
    return gallery.add(
      { name, finishedAt: new Date().toISOString(), seconds, width, height, samples },
      { 'picture.png': picture, 'thumbnail.png': thumbnailOf(picture, film), 'scene.orbray': sceneText },
    )
  }

  handle('render', jobSchema, async (job) => {
    // Registered before anything is awaited, so that a Cancel sent in the same tick finds it.
    const controller = new AbortController()
    running.set(job.id, { controller, startedAt: Date.now() })
    try {
      return await render(job, controller.signal)
    } catch (error) {
      if (controller.signal.aborted) return null
      throw error
    } finally {
      running.delete(job.id)
    }
  })
  handle('cancelRender', z.int(), (id) => running.get(id)?.controller.abort())
  window.on('closed', () => running.forEach(({ controller }) => controller.abort()))
  askBeforeClosing(window, {
    hasWorkToLose: () =>
      [...running.values()].some(({ startedAt }) => Date.now() - startedAt > WORTH_ASKING_MILLISECONDS),
    mayLoseIt: () =>
      confirm(window, {
        message: 'Stop the render and close?',
        detail: 'Its picture will be lost.',
        verb: 'Stop and Close',
      }),
  })
}

/** Gathers a render's many small updates into a few messages a second. */
function createReporter(id: number) {
  const start = performance.now()
  const patches = new Map<string, Patch>()
  const estimate = createEstimator()
  let fraction: number | undefined
  const report = () => {
    if (fraction === undefined) return
    const secondsLeft = estimate(fraction, (performance.now() - start) / 1000)
    emit('renderProgress', { id, fraction, secondsLeft, patches: [...patches.values()] })
    fraction = undefined
    patches.clear()
  }
  const timer = setInterval(report, REPORT_MILLISECONDS)
  return {
    listeners: {
      onPreview: (patch: Patch) => void patches.set(`${patch.x},${patch.y}`, patch),
      onProgress: (latest: Progress) => void (fraction = latest.fraction),
    },
    finish: () => {
      clearInterval(timer)
      report()
    },
  }
}
