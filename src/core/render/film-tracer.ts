import type { Finish } from '../scene/types'
import { isRetired, type Allowance } from './adaptive'
import type { Session } from './backend'
import { areaOf, type Film, type Rectangle, type Tile } from './film'

/** A finished piece of the picture, as 8-bit sRGB and alpha. */
export interface Patch extends Rectangle {
  readonly rgba: Uint8Array
}

export interface RoundOptions {
  readonly signal?: AbortSignal
  /** Called after each job, with the pixel samples that it stood for. */
  readonly onTraced?: (paths: number) => void
  readonly preview?: { readonly finish: Finish; readonly onPatch: (patch: Patch) => void }
  readonly guides?: boolean
  readonly allowance?: Allowance
}

/** The tiles in the order in which to trace them: outward from the middle, where the subject usually is. */
export function middleFirst({ width, height, tiles }: Film): Tile[] {
  const offCenter = (tile: Tile) => (2 * tile.x + tile.width - width) ** 2 + (2 * tile.y + tile.height - height) ** 2
  return tiles.toSorted((a, b) => offCenter(a) - offCenter(b))
}

/** Deals tiles out to a session, in jobs that take about the same time however hard the scene is. */
export class FilmTracer {
  /** One tracer's recent pace. The first guess is slow, so that the first jobs are small. */
  millisecondsPerPath = 0.004

  constructor(
    private readonly session: Pick<Session, 'lanes' | 'trace'>,
    private readonly jobMilliseconds: number,
  ) {}

  /** Brings every tile up to `toSample`. If this is aborted, each tile is either as it was or complete. */
  async traceRound(tiles: readonly Tile[], toSample: number, options: RoundOptions): Promise<void> {
    const { signal, onTraced, preview, guides, allowance } = options
    const pathsOf = (tile: Tile) => areaOf(tile) * (toSample - tile.samples)
    for (const tile of allowance ? tiles.filter((it) => it.samples < toSample && isRetired(it)) : []) {
      onTraced?.(pathsOf(tile))
      tile.samples = toSample
    }
    const pending = tiles.filter((tile) => tile.samples < toSample).reverse()
    let failed = false

    const runLane = async () => {
      while (pending.length > 0 && !failed) {
        // Jobs shrink toward the end of the round, so that the tracers finish together.
        const mostTiles = Math.ceil(pending.length / this.session.lanes)
        const batch: Tile[] = []
        let paths = 0
        do {
          batch.push(pending.pop()!)
          paths += pathsOf(batch.at(-1)!)
        } while (batch.length < mostTiles && paths * this.millisecondsPerPath < this.jobMilliseconds)

        const request = { tiles: batch, toSample, guides, allowance, preview: preview?.finish }
        const { result, milliseconds } = await this.session.trace(request, signal)
        signal?.throwIfAborted()
        this.millisecondsPerPath += (milliseconds / paths - this.millisecondsPerPath) / 4
        result.forEach(({ data, rgba }, index) => {
          const { x, y, width, height } = Object.assign(batch[index], { data, samples: toSample })
          if (rgba) preview?.onPatch({ x, y, width, height, rgba })
        })
        onTraced?.(paths)
      }
    }

    try {
      await Promise.all(Array.from({ length: this.session.lanes }, runLane))
    } catch (error) {
      failed = true
      throw error
    }
  }
}
