import type { Finish } from '../scene/types'
import { toDisplay } from './display'
import { areaOf, type Rectangle, type Tile } from './film'
import type { Kernel } from './kernel'

/** How far, in pixels, the filter of kernel/denoise.ts looks. With this margin a block has no seams. */
export const REACH = 20

/** Below this count, a pixel's own samples say too little about its variance. */
const LEAST_SAMPLES = 4
/** A narrower picture is left as it is: with so few neighbours, a pixel's detail would be taken for noise. */
const LEAST_SIDE = 8
/** The filter squares light in 32 bits, so it sees no more than this. Brighter light is white at any exposure, and is kept. */
const BRIGHTEST = 1e12

export interface BlockRequest {
  /** The tiles to denoise. */
  readonly tiles: readonly Tile[]
  /** The tiles around them. */
  readonly neighbours: readonly Tile[]
  /** The guides of all those. */
  readonly guides: readonly Tile[]
  /** `tiles` and the margin. */
  readonly area: Rectangle
  /** The film's samples for each pixel. */
  readonly samples: number
  readonly guideSamples: number
  /** Asks for the tiles as they would be shown, in place of their linear colours. */
  readonly preview?: Finish
}

/** Calls `visit` with each pixel that a tile and an area share, by its index in each. */
function forShared(tile: Rectangle, area: Rectangle, visit: (inTile: number, inArea: number) => void): void {
  const [left, right] = [Math.max(tile.x, area.x), Math.min(tile.x + tile.width, area.x + area.width)]
  for (let y = Math.max(tile.y, area.y); y < Math.min(tile.y + tile.height, area.y + area.height); y++) {
    for (let x = left; x < right; x++)
      visit((y - tile.y) * tile.width + x - tile.x, (y - area.y) * area.width + x - area.x)
  }
}

function gatherBlock(tiles: readonly Tile[], area: Rectangle) {
  const colors = new Float32Array(4 * areaOf(area))
  const variances = new Float32Array(areaOf(area))
  for (const tile of tiles) {
    const [data, pixels] = [tile.data, areaOf(tile)]
    if (!data) continue
    forShared(tile, area, (from, to) => {
      for (let channel = 0; channel < 4; channel++) colors[4 * to + channel] = data[4 * from + channel]
      const count = Math.abs(data[5 * pixels + from])
      // With few samples, take each to be about as uncertain as it is bright.
      const guess = data[4 * from] ** 2 + data[4 * from + 1] ** 2 + data[4 * from + 2] ** 2
      const perSample =
        count < LEAST_SAMPLES ? (data[4 * pixels + from] + guess / 2) / count : data[4 * pixels + from] / (count - 1)
      // The spread of very bright samples overflows, to infinity or NaN.
      variances[to] = perSample / count < 1e20 ? perSample / count : 1e20
    })
  }
  return { colors, variances }
}

function gatherGuides(tiles: readonly Tile[], area: Rectangle): Float32Array {
  const guides = new Float32Array(4 * areaOf(area))
  for (const { data, ...tile } of tiles) {
    forShared(tile, area, (from, to) => {
      for (let channel = 0; channel < 4; channel++) guides[4 * to + channel] = data![4 * from + channel]
    })
  }
  return guides
}

export function denoiseBlock(
  kernel: Kernel,
  { tiles, neighbours, guides, area, samples, guideSamples, preview }: BlockRequest,
) {
  const { colors, variances } = gatherBlock([...tiles, ...neighbours], area)
  const capped = colors.map((value) => Math.min(value, BRIGHTEST))
  const isTiny = Math.min(area.width, area.height) < LEAST_SIDE
  const denoised = isTiny
    ? colors
    : kernel.denoise(area, capped, variances, gatherGuides(guides, area), samples, guideSamples)
  return tiles.map((tile) => {
    const data = new Float32Array(4 * areaOf(tile))
    forShared(tile, area, (to, from) => {
      for (let channel = 0, at = 4 * from; channel < 4; channel++, at++)
        data[4 * to + channel] = colors[at] > BRIGHTEST ? colors[at] : denoised[at]
    })
    return preview ? { rgba: toDisplay(data, preview) } : { data }
  })
}
