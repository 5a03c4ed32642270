import type { EnvironmentMap } from '../environment/map'
import { denoiseTiles, guideSamplesFor } from './denoise'
import { areaOf, createFilm, type Tile } from './film'
import { FilmTracer } from './film-tracer'
import type { KernelInput } from './kernel'
import type { PackedScene, View } from './pack'
import type { Stage, TracerPool } from './pool'

export interface Trial {
  readonly scene: Omit<PackedScene, 'environment'>
  readonly samples: number
  readonly denoise: boolean
}

const PATCHES = 144
const PATCH_SIDE = 4
/** The trial adds samples until one round of them has taken the tracers this long. */
const ROUND_MILLISECONDS = 30
/** Other work on the computer can only slow a round, so the quickest of several is the truest. */
const REPEATS = 5
const JOB_MILLISECONDS = 10
/** The pixels of the small picture on which the denoiser is timed. */
const DENOISED_PIXELS = 5000

/** Small tiles of the full-size picture, which a golden-ratio lattice spreads evenly over it. */
function patchesOf(view: View): Tile[] {
  const [width, height] = [Math.min(PATCH_SIDE, view.width), Math.min(PATCH_SIDE, view.height)]
  return Array.from({ length: PATCHES }, (_, patch) => ({
    x: Math.round(((patch * 0.618034) % 1) * (view.width - width)),
    y: Math.round(((patch + 0.5) / PATCHES) * (view.height - height)),
    width,
    height,
    samples: 0,
  }))
}

/** Adds up the tracers' own working time, which leaves out the time spent waiting behind other work. */
class TimedStage implements Stage {
  readonly lanes
  private milliseconds = 0

  constructor(private readonly stage: Stage) {
    this.lanes = stage.lanes
  }

  run: Stage['run'] = async (...job) => {
    const outcome = await this.stage.run(...job)
    this.milliseconds += outcome.milliseconds
    return outcome
  }

  close = () => this.stage.close()

  async time(work: () => Promise<unknown>): Promise<number> {
    this.milliseconds = 0
    await work()
    return this.milliseconds
  }
}

async function timeTracingOfPixel(stage: TimedStage, input: KernelInput, samples: number, signal?: AbortSignal) {
  const tracer = new FilmTracer(stage, JOB_MILLISECONDS)
  // Each round starts afresh, so that it pays once for what a pixel costs besides its samples, as a render does.
  const timeRound = (tried: number) =>
    stage.time(() => tracer.traceRound(input, patchesOf(input.view), tried, { signal }))
  let tried = 1
  let spent = await timeRound(tried)
  while (tried < samples && spent < ROUND_MILLISECONDS) spent = await timeRound((tried = Math.min(samples, 2 * tried)))
  for (let repeat = 0; repeat < REPEATS; repeat++) spent = Math.min(spent, await timeRound(tried))
  return (spent * samples) / (tried * PATCHES * areaOf(patchesOf(input.view)[0]))
}

async function timeDenoisingOfPixel(stage: TimedStage, full: KernelInput, samples: number, signal?: AbortSignal) {
  const shrink = Math.min(1, Math.sqrt(DENOISED_PIXELS / areaOf(full.view)))
  const [width, height] = [Math.ceil(full.view.width * shrink), Math.ceil(full.view.height * shrink)]
  const input = { ...full, view: { ...full.view, width, height } }
  const film = createFilm(width, height)
  await new FilmTracer(stage, JOB_MILLISECONDS).traceRound(input, film.tiles, 2, { signal })
  const options = { signal, guideSamples: guideSamplesFor(samples), blockTiles: film.tiles.length, lanes: 1 }
  return (await stage.time(() => denoiseTiles(stage, input, film, options, () => {}))) / areaOf(film)
}

/** The seconds that the pool would take over all of a scene's samples, judged by tracing a little of it. */
export async function estimateSeconds(
  pool: TracerPool,
  { scene, samples, denoise }: Trial,
  { signal, environment }: { signal?: AbortSignal; environment?: EnvironmentMap } = {},
): Promise<number> {
  const stage = new TimedStage(pool.openStage())
  try {
    const tree = await stage.run({ spheres: scene.spheres }, 'buildTree', null, signal)
    const input = { ...scene, environment, tree: tree.result }
    const tracing = await timeTracingOfPixel(stage, input, samples, signal)
    const denoising = denoise ? await timeDenoisingOfPixel(stage, input, samples, signal) : 0
    return (tree.milliseconds + (areaOf(scene.view) * (tracing + denoising)) / pool.size) / 1000
  } finally {
    stage.close()
  }
}
