import { sphereLabel } from '../../../core/scene/names'
import type { Sphere } from '../../../core/scene/types'

/** A scrolling element can be only so tall. A search reaches the spheres beyond. */
const MOST_ROWS = 1_000_000

/** The outliner's rows. A position counts rows, and an index counts the scene's spheres. */
export interface Listing {
  readonly count: number
  indexAt(position: number): number
  /** -1 for a sphere that is not listed. */
  positionOf(index: number): number
}

/** Lists the spheres whose name or material holds the text searched for. */
export function listSpheres(spheres: readonly Sphere[], ids: readonly number[], search: string): Listing {
  const wanted = search.trim().toLowerCase()
  if (!wanted) {
    const count = Math.min(spheres.length, MOST_ROWS)
    return { count, indexAt: (position) => position, positionOf: (index) => (index < count ? index : -1) }
  }
  const holds = (text: string) => text.toLowerCase().includes(wanted)
  const indices: number[] = []
  for (let index = 0; index < spheres.length && indices.length < MOST_ROWS; index++) {
    if (holds(spheres[index].material) || holds(sphereLabel(spheres[index], ids[index]))) indices.push(index)
  }
  return {
    count: indices.length,
    indexAt: (position) => indices[position],
    positionOf: (index) => indices.indexOf(index),
  }
}

/** The spheres from one row to another, in that order. */
export const indicesBetween = (listing: Listing, from: number, to: number): number[] =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, nth) => listing.indexAt(from + nth * Math.sign(to - from)))
