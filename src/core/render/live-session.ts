import { areaOf, createFilm } from './film'
import { FilmTracer, middleFirst, type Patch } from './film-tracer'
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
const COARSE_MILLISECONDS = 22
/** Jobs are short, because those of a stale view cannot be taken back from the tracers. */
const JOB_MILLISECONDS = 6
const MOST_SAMPLES_A_ROUND = 32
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

  private async traceView({ view, samples }: LiveRequest, scene: PackedScene, signal: AbortSignal): Promise<void> {
    const { spheres } = scene
    if (this.built?.spheres !== spheres) {
      this.built = { spheres, tree: (await this.stage.run({ spheres }, 'buildTree', null)).result }
    }
    const input = { ...scene, tree: this.built.tree }

    // The coarse frame is always finished, or a pointer that never rests would never get one.
    const affordablePaths = (COARSE_MILLISECONDS * this.pool.size) / this.tracer.millisecondsPerPath
    const shrink = Math.min(1, Math.sqrt(affordablePaths / areaOf(scene.view)))
    await this.traceFrames(view, resized(input, shrink), [1], false)
    await rest(signal)

    if (shrink < 0.3) await this.traceFrames(view, resized(input, 0.5), [1], false, signal)
    const stops = [1]
    for (let stop = 1; stop < samples; stops.push(stop)) stop = Math.min(samples, 4 * stop, stop + MOST_SAMPLES_A_ROUND)
    await this.traceFrames(view, input, stops, true, signal)
  }

  /** Sends a frame at each count of samples in `stops`. */
  private async traceFrames(view: number, input: KernelInput, stops: number[], last: boolean, signal?: AbortSignal) {
    const { width, height } = input.view
    const tiles = middleFirst(createFilm(width, height))
    for (const samples of stops) {
      const rgba = new Uint8Array(4 * width * height)
      await this.tracer.traceRound(input, tiles, samples, { signal, onPreview: (patch) => paste(patch, rgba, width) })
      this.onFrame({ view, width, height, samples, rgba, done: last && samples === stops.at(-1) })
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
