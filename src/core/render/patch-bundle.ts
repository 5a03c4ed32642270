import type { Patch } from './film-tracer'

/** Many patches as two arrays. Each object that goes to the window costs more than its pixels do. */
export interface PatchBundle {
  /** x, y, width and height of each. */
  readonly rectangles: Int32Array
  readonly rgba: Uint8Array
}

export function bundlePatches(patches: readonly Patch[]): PatchBundle {
  const rectangles = new Int32Array(4 * patches.length)
  const rgba = new Uint8Array(patches.reduce((sum, patch) => sum + patch.rgba.length, 0))
  let filled = 0
  patches.forEach((patch, index) => {
    rectangles.set([patch.x, patch.y, patch.width, patch.height], 4 * index)
    rgba.set(patch.rgba, filled)
    filled += patch.rgba.length
  })
  return { rectangles, rgba }
}

export function* patchesIn({ rectangles, rgba }: PatchBundle): Generator<Patch, void> {
  for (let at = 0, start = 0; at < rectangles.length; at += 4) {
    const [x, y, width, height] = rectangles.subarray(at, at + 4)
    yield { x, y, width, height, rgba: rgba.subarray(start, (start += 4 * width * height)) }
  }
}
