import type { Patch } from './film-tracer'

/** The power of two that brings a picture's longer side within `longest`. Tiles divide by it. */
export const shrinkFactor = ({ width, height }: { width: number; height: number }, longest: number): number =>
  2 ** Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / longest)))

/** Averages squares of `factor` pixels a side. The patch must start at a corner of one. */
export function shrinkPatch(patch: Patch, factor: number): Patch {
  if (factor === 1) return patch
  const [width, height] = [Math.ceil(patch.width / factor), Math.ceil(patch.height / factor)]
  const rgba = new Uint8Array(4 * width * height)
  const from = patch.rgba
  for (let y = 0, to = 0; y < patch.height; y += factor) {
    for (let x = 0; x < patch.width; x += factor, to += 4) {
      let red = 0,
        green = 0,
        blue = 0,
        alpha = 0,
        count = 0
      for (let row = y; row < Math.min(patch.height, y + factor); row++) {
        const end = 4 * (row * patch.width + Math.min(patch.width, x + factor))
        for (let at = 4 * (row * patch.width + x); at < end; at += 4, count++) {
          const weight = from[at + 3]
          red += weight * from[at]
          green += weight * from[at + 1]
          blue += weight * from[at + 2]
          alpha += weight
        }
      }
      if (alpha === 0) continue
      rgba[to] = red / alpha + 0.5
      rgba[to + 1] = green / alpha + 0.5
      rgba[to + 2] = blue / alpha + 0.5
      rgba[to + 3] = alpha / count + 0.5
    }
  }
  return { x: patch.x / factor, y: patch.y / factor, width, height, rgba }
}
