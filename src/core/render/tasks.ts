import { toDisplay } from './display'
import { areaOf, type Tile } from './film'
import type { Kernel, KernelInput } from './kernel'

/** What a tracer has been sent of one scene. */
export interface LoadedScene {
  readonly kernel: Kernel
  input: Partial<KernelInput>
}

/** The work that a tracer can be asked for. A task changes nothing, so it can be handed out again after a crash. */
export const TASKS = {
  buildTree: ({ kernel, input }: LoadedScene, _: null) => kernel.buildTree(input.spheres!),

  trace: ({ kernel }: LoadedScene, request: { tiles: readonly Tile[]; toSample: number; preview: boolean }) =>
    request.tiles.map((tile) => {
      const data = kernel.trace(tile, request.toSample)
      return { data, rgba: request.preview ? toDisplay(data.subarray(0, 4 * areaOf(tile))) : undefined }
    }),
}

export type TaskName = keyof typeof TASKS
export type RequestOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1]
export type ResultOf<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>
