import type { EnvironmentMap } from '../environment/map'
import type { Scene } from '../scene/types'
import type { Backend, Timed } from './backend'
import { denoiseTiles, guideSamplesFor } from './denoise'
import { areaOf, createFilm, trialPatches } from './film'
import { FilmTracer } from './film-tracer'
import { packScene } from './pack'

const PATCHES = 144
const PATCH_SIDE = 4
/** The trial adds samples until one round of them has taken the tracers this long. */
const ROUND_MILLISECONDS = 30
/** Other work on the computer can only slow a round, so the quickest of several is the truest. */
const REPEATS = 5
const JOB_MILLISECONDS = 10
/** The pixels of the small picture on which the denoiser is timed. */
const DENOISED_PIXELS = 5000

/** Adds up the tracers' own working time, which leaves out the time spent waiting behind other work. */
class Stopwatch {
  private milliseconds = 0

  async count<Result>(request: Promise<Timed<Result>>): Promise<Timed<Result>> {
    const outcome = await request
    this.milliseconds += outcome.milliseconds
    return outcome
  }

  async time(work: () => Promise<unknown>): Promise<number> {
    this.milliseconds = 0
    await work()
    return this.milliseconds
  }
}

/** The seconds that the back end would take over all of a scene's samples, judged by tracing a little of it. */
export async function estimateSeconds(
  backend: Backend,
  scene: Scene,
  environment?: EnvironmentMap,
  signal?: AbortSignal,
) {
  const { samples } = scene.render
  const packed = packScene(scene, environment)
  const start = performance.now()
  const session = await backend.open(packed, signal)
  const opening = performance.now() - start
  const watch = new Stopwatch()
  const tracer = new FilmTracer(
    { lanes: session.lanes, trace: (...job) => watch.count(session.trace(...job)) },
    JOB_MILLISECONDS,
  )

  async function timeTracingOfPixel(): Promise<number> {
    // Each round starts afresh, so that it pays once for what a pixel costs besides its samples, as a render does.
    const patches = () => trialPatches(packed.view, PATCHES, PATCH_SIDE)
    const timeRound = (tried: number) => watch.time(() => tracer.traceRound(patches(), tried, { signal }))
    let tried = 1
    let spent = await timeRound(tried)
    while (tried < samples && spent < ROUND_MILLISECONDS)
      spent = await timeRound((tried = Math.min(samples, 2 * tried)))
    for (let repeat = 0; repeat < REPEATS; repeat++) spent = Math.min(spent, await timeRound(tried))
    return (spent * samples) / (tried * PATCHES * areaOf(patches()[0]))
  }

  async function timeDenoisingOfPixel(): Promise<number> {
    const shrink = Math.min(1, Math.sqrt(DENOISED_PIXELS / areaOf(packed.view)))
    const [width, height] = [Math.ceil(packed.view.width * shrink), Math.ceil(packed.view.height * shrink)]
    await session.update({ view: { ...packed.view, width, height } })
    const [film, guides] = [createFilm(width, height), createFilm(width, height)]
    await tracer.traceRound(film.tiles, 2, { signal })
    const denoise: Backend['denoise'] = (...job) => watch.count(backend.denoise(...job))
    const spent = await watch.time(async () => {
      await tracer.traceRound(guides.tiles, guideSamplesFor(samples), { signal, guides: true })
      await denoiseTiles({ denoise }, film, guides, { signal, blockTiles: film.tiles.length, lanes: 1 })
    })
    return spent / areaOf(film)
  }

  try {
    const perPixel = (await timeTracingOfPixel()) + (scene.finish.denoise ? await timeDenoisingOfPixel() : 0)
    return (opening + (areaOf(packed.view) * perPixel) / backend.size) / 1000
  } finally {
    session.close()
  }
}
