import type { EnvironmentMap } from '../environment/map'
import type { Finish, Scene } from '../scene/types'
import { REACH } from './denoise-block'
import { samplesOf, TILE_SIZE, type Film, type Rectangle, type Tile } from './film'
import type { KernelInput } from './kernel'
import type { Stage, TracerPool } from './pool'
import { prepareScene } from './prepare'

interface BlockOptions extends Pick<DenoiseOptions, 'rows'> {
  readonly signal?: AbortSignal
  readonly guideSamples: number
  /** Along a block's side. A larger block wastes less on its margin, and a smaller one lets other work in sooner. */
  readonly blockTiles: number
  /** How many blocks are under way at once. */
  readonly lanes: number
  readonly preview?: Finish
}

export interface DenoiseOptions {
  readonly signal?: AbortSignal
  readonly environment?: EnvironmentMap
  /** Denoises only the tiles of these rows, to the same colours as in the whole. */
  readonly rows?: { readonly top: number; readonly bottom: number }
}

/** Guides are cheaper than light, and the edges of the picture become as clean as theirs. */
export const guideSamplesFor = (samples: number): number => Math.min(64, Math.max(16, 2 * samples))

/** A denoised copy of a film of `scene`. Its tiles hold colours alone, so it can be shown and saved but not traced further. */
export async function denoiseFilm(
  pool: TracerPool,
  scene: Scene,
  film: Film,
  options: DenoiseOptions = {},
): Promise<Film> {
  const stage = pool.openStage()
  try {
    const input = await prepareScene(stage, scene, options)
    const guideSamples = guideSamplesFor(samplesOf(film))
    const denoised = new Map<Tile, Float32Array | undefined>()
    const { signal, rows } = options
    const blocks = { guideSamples, blockTiles: 6, lanes: stage.lanes, signal, rows }
    await denoiseTiles(stage, input, film, blocks, (tile, { data }) => denoised.set(tile, data))
    return { ...film, tiles: film.tiles.map((tile) => ({ ...tile, data: denoised.get(tile) })) }
  } finally {
    stage.close()
  }
}

const overlap = (a: Rectangle, b: Rectangle) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

export async function denoiseTiles(
  stage: Stage,
  input: KernelInput,
  film: Film,
  { signal, blockTiles, lanes, rows = { top: 0, bottom: film.height }, ...settings }: BlockOptions,
  onTile: (tile: Tile, result: { data?: Float32Array; rgba?: Uint8Array }) => void,
): Promise<void> {
  const samples = Math.max(1, samplesOf(film))
  const side = blockTiles * TILE_SIZE
  const blocks: Rectangle[] = []
  for (let y = rows.top; y < rows.bottom; y += side) {
    for (let x = 0; x < film.width; x += side)
      blocks.push({ x, y, width: side, height: Math.min(side, rows.bottom - y) })
  }
  const runLane = async () => {
    for (let block; (block = blocks.pop());) {
      const [x, y] = [Math.max(0, block.x - REACH), Math.max(0, block.y - REACH)]
      const width = Math.min(film.width, block.x + block.width + REACH) - x
      const area = { x, y, width, height: Math.min(film.height, block.y + block.height + REACH) - y }
      const near = film.tiles.filter((tile) => overlap(tile, area))
      const tiles = near.filter((tile) => overlap(tile, block))
      const request = { ...settings, samples, area, tiles, neighbours: near.filter((tile) => !tiles.includes(tile)) }
      const { result } = await stage.run(input, 'denoiseBlock', request, signal)
      signal?.throwIfAborted()
      tiles.forEach((tile, index) => onTile(tile, result[index]))
    }
  }
  await Promise.all(Array.from({ length: lanes }, runLane))
}
