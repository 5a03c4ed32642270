import { denoiseFilm, type DenoiseOptions } from '../../core/render/denoise'
import { REACH } from '../../core/render/denoise-block'
import type { Film } from '../../core/render/film'
import type { TracerPool } from '../../core/render/pool'
import type { Scene } from '../../core/scene/types'
import type { FilmOnDisk } from '../film-file'
import { BAND_ROWS, filmWithRows, pictureOfFilm, type Picture } from './picture'

/** Enough to keep many tracers busy, in 25 MB. */
const SLAB_PIXELS = 1_500_000

/** A film's denoised picture. It is worked out a slab of rows at a time, as its bands are asked for. */
export function denoisedPicture(
  pool: TracerPool,
  scene: Scene,
  film: Film | FilmOnDisk,
  options: DenoiseOptions,
): Picture {
  const { width, height } = film
  const slabRows = BAND_ROWS * Math.floor(SLAB_PIXELS / width / BAND_ROWS)
  let slab: { top: number; picture: Picture } | undefined
  return {
    width,
    height,
    async band(bandTop) {
      const top = bandTop - (bandTop % slabRows)
      if (slab?.top !== top) {
        const rows = { top, bottom: Math.min(height, top + slabRows) }
        slab = undefined
        const near = await filmWithRows(film, rows.top - REACH, rows.bottom + REACH)
        slab = { top, picture: pictureOfFilm(await denoiseFilm(pool, scene, near, { ...options, rows })) }
      }
      return slab.picture.band(bandTop)
    },
  }
}
