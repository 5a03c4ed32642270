import type { Finish } from '../scene/types'
import { denoiseTiles } from './denoise'
import { areaOf, createFilm } from './film'
import { FilmTracer, type Patch } from './film-tracer'
import type { KernelInput, Tree } from './kernel'
import type { PackedScene } from './pack'
import type { Stage, TracerPool } from './pool'

export interface LiveRequest {
  /** Rises with each request, and comes back on the frames that show it. */
  readonly view: number
  /** The parts of the scene that differ from the request before. */
  readonly changes: Partial<PackedScene>
  /** Where refining stops. */
  readonly samples: number
  /** Its `denoise` is not heeded: a view at rest is always denoised. */
  readonly finish: Finish
}

export interface LiveFrame {
  readonly view: number
  /** A coarse frame is smaller than the view, and is stretched over it. */
  readonly width: number
  readonly height: number
  readonly samples: number
  readonly done: boolean
  readonly rgba: Uint8Array
}

/** The time in which a view's first frame should be traced. */
const COARSE_MILLISECONDS = 16
/** Jobs are short, because those of a stale view cannot be taken back from the tracers. */
const JOB_MILLISECONDS = 6
const BLOCK_TILES = 2
const MOST_SAMPLES_A_ROUND = 48
const MOST_GUIDE_SAMPLES = 16
/** Refining waits for this long after a coarse frame, in case the pointer is still moving. */
const REST_MILLISECONDS = 60

/** Keeps tracing whichever view was asked for last: a coarse frame at once, then finer ones, and then it rests. */
export class LiveSession {
  private readonly stage: Stage
  private readonly tracer: FilmTracer
  private scene: Partial<PackedScene> = {}
  private built?: { spheres: Float64Array; tree: Tree }
  private latest?: LiveRequest
  private refining = new AbortController()
  private running = false

  constructor(
    private readonly pool: TracerPool,
    private readonly onFrame: (frame: LiveFrame) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.stage = pool.openStage()
    this.tracer = new FilmTracer(this.stage, JOB_MILLISECONDS)
  }

  show(request: LiveRequest): void {
    this.scene = { ...this.scene, ...request.changes }
    this.latest = request
    this.refining.abort()
    if (!this.running) void this.run()
  }

  close(): void {
    this.latest = undefined
    this.refining.abort()
    this.stage.close()
  }

  private async run(): Promise<void> {
    this.running = true
    while (this.latest) {
      const request = this.latest
      this.latest = undefined
      const { signal } = (this.refining = new AbortController())
      await this.traceView(request, this.scene as PackedScene, signal).catch((error: unknown) => {
        if (!signal.aborted) this.onError(error)
      })
    }
    this.running = false
  }

  private async traceView(request: LiveRequest, scene: PackedScene, signal: AbortSignal): Promise<void> {
    const { spheres } = scene
    if (this.built?.spheres !== spheres) {
      this.built = { spheres, tree: (await this.stage.run({ spheres }, 'buildTree', null)).result }
    }
    const input = { ...scene, tree: this.built.tree }

    // The coarse frame is always finished, or a pointer that never rests would never get one.
    const affordablePaths = (COARSE_MILLISECONDS * this.pool.size) / this.tracer.millisecondsPerPath
    const shrink = Math.min(1, Math.sqrt(affordablePaths / areaOf(scene.view)))
    await this.traceCoarse(request, resized(input, shrink))
    await rest(signal)

    if (shrink < 0.5) await this.refine(request, resized(input, 0.5), [2], signal)
    const { samples } = request
    const stops = [Math.min(4, samples)]
    for (let stop = stops[0]; stop < samples; stops.push(stop))
      stop = Math.min(samples, 4 * stop, stop + MOST_SAMPLES_A_ROUND)
    await this.refine(request, input, stops, signal, samples)
  }

  private async traceCoarse({ view, finish }: LiveRequest, input: KernelInput): Promise<void> {
    const { width, height } = input.view
    const rgba = new Uint8Array(4 * width * height)
    const preview = { finish, onPatch: (patch: Patch) => paste(patch, rgba, width) }
    await this.tracer.traceRound(input, createFilm(width, height).tiles, 1, { preview })
    this.onFrame({ view, width, height, samples: 1, rgba, done: false })
  }

  /** Sends a denoised frame at each count of samples in `stops`. */
  private async refine(
    { view, finish }: LiveRequest,
    input: KernelInput,
    stops: number[],
    signal: AbortSignal,
    doneAt?: number,
  ) {
    const { width, height } = input.view
    const film = createFilm(width, height)
    for (const samples of stops) {
      await this.tracer.traceRound(input, film.tiles, samples, { signal })
      const rgba = new Uint8Array(4 * width * height)
      const options = {
        signal,
        preview: finish,
        guideSamples: Math.min(samples, MOST_GUIDE_SAMPLES),
        blockTiles: BLOCK_TILES,
        // Even a small block is a long job, so none waits in a tracer behind another.
        lanes: this.pool.size,
      }
      await denoiseTiles(this.stage, input, film, options, (tile, result) =>
        paste({ ...tile, rgba: result.rgba! }, rgba, width),
      )
      this.onFrame({ view, width, height, samples, rgba, done: samples === doneAt })
    }
  }
}

function resized(input: KernelInput, factor: number): KernelInput {
  const { view } = input
  const height = Math.max(1, Math.round(view.height * factor))
  return { ...input, view: { ...view, height, width: Math.max(1, Math.round((view.width * height) / view.height)) } }
}

function rest(signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    signal.addEventListener('abort', () => reject(signal.reason))
    setTimeout(resolve, REST_MILLISECONDS)
  })
}

function paste({ x, y, width, height, rgba }: Patch, picture: Uint8Array, pictureWidth: number): void {
  for (let row = 0; row < height; row++) {
    picture.set(rgba.subarray(4 * row * width, 4 * (row + 1) * width), 4 * ((y + row) * pictureWidth + x))
  }
}
