import { createFilm, TILE_SIZE, type Film, type Tile } from './film'

/** One of several shares of a render. `index` counts from 1. */
export interface Share {
  readonly index: number
  readonly count: number
}

/** Roberts's R2 dither. The tiles whose values lie in any one range are spread evenly over the picture. */
const ditherOf = ({ x, y }: Tile) => ((0.7548776662 * x + 0.569840291 * y) / TILE_SIZE) % 1

/** In an order of which every stretch is a fair sample of the picture. */
export const scattered = ({ tiles }: Film): Tile[] => tiles.toSorted((a, b) => ditherOf(a) - ditherOf(b))

/** The blank tiles of one share. Every share has as many, from all over the picture, so all take about as long. */
export function filmOfShare(width: number, height: number, { index, count }: Share): Film {
  const film = createFilm(width, height)
  const tiles = scattered(film)
  const endOf = (share: number) => Math.ceil((tiles.length * share) / count)
  return { ...film, tiles: tiles.slice(endOf(index - 1), endOf(index)) }
}
