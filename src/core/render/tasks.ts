import type { Finish } from '../scene/types'
import { measureNoise, traceAdaptively, type Allowance } from './adaptive'
import { denoiseBlock } from './denoise-block'
import { toDisplay } from './display'
import { areaOf, type Tile } from './film'
import type { Kernel } from './kernel'

export interface TraceRequest {
  readonly tiles: readonly Tile[]
  readonly toSample: number
  /** For adaptive sampling: see adaptive.ts. */
  readonly allowance?: Allowance
  /** Asks for the tiles as they would be shown, too. */
  readonly preview?: Finish
}

/** The work that a tracer can be asked for. A task changes nothing, so it can be handed out again after a crash. */
export const TASKS = {
  buildTree: (kernel: Kernel, _: null) => kernel.buildTree(),

  trace: (kernel: Kernel, { tiles, toSample, allowance, preview }: TraceRequest) =>
    tiles.map((tile) => {
      const data = allowance ? traceAdaptively(kernel, tile, toSample, allowance) : kernel.trace(tile, toSample)
      return { data, rgba: preview && toDisplay(data.subarray(0, 4 * areaOf(tile)), preview) }
    }),

  measureNoise,
  denoiseBlock,
}

export type TaskName = keyof typeof TASKS
export type RequestOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1]
export type ResultOf<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>
