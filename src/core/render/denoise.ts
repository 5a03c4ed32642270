import type { Finish } from '../scene/types'
import type { Backend, TileResult } from './backend'
import { FILTER_REACH, grown, NETWORK_REACH, type NetworkSetup } from './denoise-block'
import { samplesOf, TILE_SIZE, type Film, type Rectangle, type Size, type Tile } from './film'

/**
 * A larger block wastes less on its margin, and a smaller one lets other work in sooner. A whole row of them is in memory
 * at once, so a wide picture has lower ones.
 */
export const networkBlockOf = ({ width }: Size): Size => ({
  width: 12 * TILE_SIZE,
  height: (width > 4096 ? 4 : 8) * TILE_SIZE,
})
const FILTER_BLOCK: Size = { width: 2 * TILE_SIZE, height: 2 * TILE_SIZE }

interface BlockOptions {
  readonly signal?: AbortSignal
  /** Without it, the quick filter denoises. */
  readonly network?: NetworkSetup
  readonly preview?: Finish
}

/** Guides are cheaper than light, and the edges of the picture become as clean as theirs. */
export const guideSamplesFor = (samples: number): number => Math.min(64, Math.max(16, 2 * samples))

const overlap = (a: Rectangle, b: Rectangle) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/** Row by row from the top left. */
export function blocksOf(picture: Size, block: Size): Rectangle[] {
  const blocks: Rectangle[] = []
  for (let y = 0; y < picture.height; y += block.height) {
    for (let x = 0; x < picture.width; x += block.width) blocks.push(grown({ x, y, ...block }, 0, picture))
  }
  return blocks
}

/** The tiles of one block, with their denoised colours in place of their data. */
export async function denoiseTiles(
  backend: Pick<Backend, 'denoise'>,
  film: Film,
  guides: Film,
  block: Rectangle,
  { signal, network, preview }: BlockOptions,
): Promise<(Tile & TileResult)[]> {
  const settings = { samples: Math.max(1, samplesOf(film)), guideSamples: samplesOf(guides), network, preview }
  const area = grown(block, network ? NETWORK_REACH : FILTER_REACH, film)
  const [near, nearGuides] = [film, guides].map(({ tiles }) => tiles.filter((tile) => overlap(tile, area)))
  const tiles = near.filter((tile) => overlap(tile, block))
  const neighbours = near.filter((tile) => !overlap(tile, block))
  const { result } = await backend.denoise({ ...settings, block, area, tiles, neighbours, guides: nearGuides }, signal)
  signal?.throwIfAborted()
  return tiles.map((tile, index) => ({ ...tile, data: undefined, ...result[index] }))
}

/** A whole film through the quick filter, whose small jobs suit what is shown while the user edits. */
export async function filterFilm(backend: Backend, film: Film, guides: Film, options: Omit<BlockOptions, 'network'>) {
  const blocks = blocksOf(film, FILTER_BLOCK)
  const filtered: (Tile & TileResult)[] = []
  const runLane = async () => {
    for (let block; (block = blocks.pop());)
      filtered.push(...(await denoiseTiles(backend, film, guides, block, options)))
  }
  // Even a small block is a long job, so none waits in a tracer behind another.
  await Promise.all(Array.from({ length: backend.size }, runLane))
  return filtered
}
