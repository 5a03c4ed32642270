import type { EnvironmentMap } from '../environment/map'
import type { Scene } from '../scene/types'
import { areaOf, createFilm, samplesOf, type Film } from './film'
import { FilmTracer, middleFirst, type Patch } from './film-tracer'
import type { TracerPool } from './pool'
import { prepareScene } from './prepare'

export interface Progress {
  readonly fraction: number
  readonly secondsLeft: number
}

export interface RenderOptions {
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
  /** Asking for previews makes the whole picture appear early and then refine. The result is the same. */
  readonly onPreview?: (patch: Patch) => void
  /** A film of the same scene to go on with, which may hold only some of its tiles. It is filled in place, so it also keeps the work of an aborted render. */
  readonly film?: Film
  /** What the file of an image sky holds. */
  readonly environment?: EnvironmentMap
}

/** Long enough that messages cost little, and short enough that Cancel and the live view get a turn soon. */
const JOB_MILLISECONDS = 50
/** The most samples that a round adds, which bounds the time of a job with a single tile. */
const ROUND_SAMPLES = 256
/**
 * Each round sends the film to the tracers and back, so the short rounds that show a picture or tell the pace are few.
 * Rays are traced in pairs, so two samples take little longer than one.
 */
const EARLY_STOPS = [2, 16, 128]
/** An early stop is not worth a round unless the render goes on to this many times its samples. */
const LEAST_GROWTH = 4

/**
 * Traces a scene. Unless its time limit cuts in, the pixels depend on the scene alone: not on the pool, the options
 * or the order of the work.
 */
export async function renderScene(pool: TracerPool, scene: Scene, options: RenderOptions = {}): Promise<Film> {
  const { width, height, samples, noiseLevel, timeLimit = Infinity } = scene.render
  const { signal, onProgress, onPreview, film = createFilm(width, height) } = options
  const deadline = performance.now() + 1000 * timeLimit
  const stage = pool.openStage()
  try {
    const input = await prepareScene(stage, scene, options)
    const allowance = noiseLevel
      ? (await stage.run(input, 'measureNoise', { width, height, noiseLevel }, signal)).result
      : undefined

    const tiles = middleFirst(film)
    const allPaths = tiles.reduce((sum, tile) => sum + areaOf(tile) * Math.max(0, samples - tile.samples), 0)
    const start = performance.now()
    let tracedPaths = 0
    const onTraced = (paths: number) => {
      const spent = performance.now() - start
      const fraction = Math.min(1, Math.max((tracedPaths += paths) / allPaths, spent / (deadline - start)))
      onProgress?.({ fraction, secondsLeft: (spent / 1000) * (1 / fraction - 1) })
    }

    const tracer = new FilmTracer(stage, JOB_MILLISECONDS)
    const preview = onPreview && { finish: scene.finish, onPatch: onPreview }
    const limited = timeLimit < Infinity
    const earlyStops = preview || limited ? EARLY_STOPS.filter((stop) => LEAST_GROWTH * stop <= samples) : []
    // Time runs out between rounds, never within one, so that no part of the picture is noisier than the rest.
    let affordable = limited ? 1 : Infinity
    for (let reached = samplesOf(film); reached < samples && affordable > 0;) {
      const earlyStop = earlyStops.find((stop) => stop > reached)
      const next = Math.min(samples, earlyStop ?? reached + ROUND_SAMPLES, reached + affordable)
      const roundStart = performance.now()
      await tracer.traceRound(input, tiles, next, { signal, onTraced, preview, allowance })
      const now = performance.now()
      if (limited) affordable = Math.floor(((deadline - now) / (now - roundStart)) * (next - reached))
      reached = next
    }
    return film
  } finally {
    stage.close()
  }
}
