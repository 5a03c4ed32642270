import type { Scene } from '../scene/types'
import { areaOf, createFilm, type Film } from './film'
import { FilmTracer, middleFirst, type Patch } from './film-tracer'
import { packScene } from './pack'
import type { TracerPool } from './pool'

export interface Progress {
  readonly fraction: number
  readonly secondsLeft: number
}

export interface RenderOptions {
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
  /** Asking for previews makes the whole picture appear early and then refine. The result is the same. */
  readonly onPreview?: (patch: Patch) => void
  /** A film of the same scene to go on with. It is filled in place, so it also keeps the work of an aborted render. */
  readonly film?: Film
}

/** Long enough that messages cost little, and short enough that Cancel and the live view get a turn soon. */
const JOB_MILLISECONDS = 50
/** The most samples that a round adds, which bounds the time of a job with a single tile. */
const ROUND_SAMPLES = 256
/** Each round sends the film to the tracers and back, so previews are few and far apart. */
const PREVIEW_STOPS = [1, 8, 32, 128]

/** Traces a scene. The pixels depend on the scene alone: not on the pool, the options or the order of the work. */
export async function renderScene(pool: TracerPool, scene: Scene, options: RenderOptions = {}): Promise<Film> {
  const { width, height, samples } = scene.render
  const { signal, onProgress, onPreview, film = createFilm(width, height) } = options
  const stage = pool.openStage()
  try {
    const packed = packScene(scene)
    const { result: tree } = await stage.run({ spheres: packed.spheres }, 'buildTree', null, signal)
    const input = { ...packed, tree }

    const tiles = middleFirst(film)
    const allPaths = tiles.reduce((sum, tile) => sum + areaOf(tile) * Math.max(0, samples - tile.samples), 0)
    const start = performance.now()
    let tracedPaths = 0
    const onTraced = (paths: number) => {
      const fraction = (tracedPaths += paths) / allPaths
      onProgress?.({ fraction, secondsLeft: ((performance.now() - start) / 1000) * (1 / fraction - 1) })
    }

    const tracer = new FilmTracer(stage, JOB_MILLISECONDS)
    let reached = tiles.reduce((least, tile) => Math.min(least, tile.samples), samples)
    while (reached < samples) {
      const previewStop = onPreview && PREVIEW_STOPS.find((stop) => stop > reached)
      reached = Math.min(samples, previewStop ?? reached + ROUND_SAMPLES)
      await tracer.traceRound(input, tiles, reached, { signal, onTraced, onPreview })
    }
    return film
  } finally {
    stage.close()
  }
}
