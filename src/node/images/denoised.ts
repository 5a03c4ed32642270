import type { Backend } from '../../core/render/backend'
import { denoiseTiles } from '../../core/render/denoise'
import { REACH } from '../../core/render/denoise-block'
import { rowsOf, samplesOf, type Film, type FilmRows } from '../../core/render/film'
import type { SceneRenderer } from '../../core/render/render'
import { BAND_ROWS, pictureOfFilm, type Picture } from './picture'

/** Enough to keep many tracers busy, in 25 MB. */
const SLAB_PIXELS = 1_500_000
const BLOCK_TILES = 6

/** A film's denoised picture. It is worked out a slab of rows at a time, as its bands are asked for. */
export function denoisedPicture(
  backend: Backend,
  film: Film | FilmRows,
  guides: FilmRows,
  signal?: AbortSignal,
): Picture {
  const { width, height } = film
  const slabRows = BAND_ROWS * Math.floor(SLAB_PIXELS / width / BAND_ROWS)
  let slab: { top: number; picture: Picture } | undefined

  async function denoiseSlab(top: number): Promise<Picture> {
    const rows = { top, bottom: Math.min(height, top + slabRows) }
    const [near, nearGuides] = await Promise.all(
      [film, guides].map((each) => rowsOf(each, top - REACH, rows.bottom + REACH)),
    )
    const options = { signal, rows, blockTiles: BLOCK_TILES, lanes: 2 * backend.size }
    const denoised = await denoiseTiles(backend, near, nearGuides, options)
    return pictureOfFilm({ width, height, tiles: Array.from(denoised, ([tile, { data }]) => ({ ...tile, data })) })
  }

  return {
    width,
    height,
    async band(bandTop) {
      const top = bandTop - (bandTop % slabRows)
      if (slab?.top !== top) {
        slab = undefined
        slab = { top, picture: await denoiseSlab(top) }
      }
      return slab.picture.band(bandTop)
    },
  }
}

/** The light of a film that is not kept, denoised if its scene says so. */
export const finishedPicture = (renderer: SceneRenderer, film: Film): Picture =>
  renderer.scene.finish.denoise
    ? denoisedPicture(renderer.backend, film, renderer.guides(samplesOf(film)))
    : pictureOfFilm(film)
