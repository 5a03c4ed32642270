import type { Finish } from '../scene/types'
import type { Backend, TileResult } from './backend'
import { REACH } from './denoise-block'
import { samplesOf, TILE_SIZE, type Film, type Rectangle, type Tile } from './film'

interface BlockOptions {
  readonly signal?: AbortSignal
  /** Denoises only the tiles of these rows, to the same colours as in the whole. */
  readonly rows?: { readonly top: number; readonly bottom: number }
  /** Along a block's side. A larger block wastes less on its margin, and a smaller one lets other work in sooner. */
  readonly blockTiles: number
  /** How many blocks are under way at once. */
  readonly lanes: number
  readonly preview?: Finish
}

/** Guides are cheaper than light, and the edges of the picture become as clean as theirs. */
export const guideSamplesFor = (samples: number): number => Math.min(64, Math.max(16, 2 * samples))

const overlap = (a: Rectangle, b: Rectangle) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/** Gives each tile's denoised colours. */
export async function denoiseTiles(
  backend: Pick<Backend, 'denoise'>,
  film: Film,
  guides: Film,
  { signal, blockTiles, lanes, preview, rows = { top: 0, bottom: film.height } }: BlockOptions,
): Promise<Map<Tile, TileResult>> {
  const settings = { samples: Math.max(1, samplesOf(film)), guideSamples: samplesOf(guides), preview }
  const side = blockTiles * TILE_SIZE
  const blocks: Rectangle[] = []
  for (let y = rows.top; y < rows.bottom; y += side) {
    for (let x = 0; x < film.width; x += side)
      blocks.push({ x, y, width: side, height: Math.min(side, rows.bottom - y) })
  }
  const denoised = new Map<Tile, TileResult>()
  const runLane = async () => {
    for (let block; (block = blocks.pop());) {
      const [x, y] = [Math.max(0, block.x - REACH), Math.max(0, block.y - REACH)]
      const width = Math.min(film.width, block.x + block.width + REACH) - x
      const area = { x, y, width, height: Math.min(film.height, block.y + block.height + REACH) - y }
      const [near, nearGuides] = [film, guides].map(({ tiles }) => tiles.filter((tile) => overlap(tile, area)))
      const tiles = near.filter((tile) => overlap(tile, block))
      const neighbours = near.filter((tile) => !tiles.includes(tile))
      const { result } = await backend.denoise({ ...settings, area, tiles, neighbours, guides: nearGuides }, signal)
      signal?.throwIfAborted()
      tiles.forEach((tile, index) => denoised.set(tile, result[index]))
    }
  }
  await Promise.all(Array.from({ length: lanes }, runLane))
  return denoised
}
