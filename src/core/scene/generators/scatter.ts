import { type Ball, encloses, overlaps } from '../free-spot'
import { restOnGround, sceneryOf } from '../ground'
import type { Sphere } from '../types'
import type { Site } from './patterns'
import type { Random } from './random'

export interface Scatter {
  readonly count: number
  /** The side of the square that is covered. */
  readonly side: number
}

/** This many throws in a row that find no room mean that the square is full. */
const MOST_MISSES = 200

/** Dart throwing: spots on the ground that overlap neither each other nor `present`. Fewer than `count` may fit. */
export function scatterSpots({ count, side }: Scatter, site: Site, present: readonly Sphere[], random: Random): Ball[] {
  const cellsAcross = Math.max(1, Math.floor(Math.min(Math.sqrt(count), side / (2 * site.largestRadius))))
  const cells = Array.from({ length: cellsAcross ** 2 }, (): Ball[] => [])
  const cellAt = (offset: number) => Math.floor((offset / side + 0.5) * cellsAcross)
  // A sphere is listed in every cell where a new centre could come too near, so a throw looks in one cell only.
  const occupy = (spot: Ball) => {
    const reach = Math.abs(spot.radius) + site.largestRadius
    const [x, z] = [spot.center[0] - site.x, spot.center[2] - site.z]
    const [lastColumn, lastRow] = [x, z].map((offset) => Math.min(cellsAcross - 1, cellAt(offset + reach)))
    for (let row = Math.max(0, cellAt(z - reach)); row <= lastRow; row++) {
      for (let column = Math.max(0, cellAt(x - reach)); column <= lastColumn; column++) {
        cells[row * cellsAcross + column].push(spot)
      }
    }
  }
  const walls = new Set<Ball>(sceneryOf(present).map((index) => present[index]))
  for (const sphere of present) if (sphere !== site.ground) occupy(sphere)

  const spots: Ball[] = []
  for (let misses = 0; spots.length < count && misses < MOST_MISSES; misses++) {
    const [across, along] = [random(), random()]
    const radius = site.drawRadius()
    const center = restOnGround(site.ground, site.x + side * (across - 0.5), site.z + side * (along - 0.5), radius)
    const near = cells[Math.floor(along * cellsAcross) * cellsAcross + Math.floor(across * cellsAcross)]
    const isInTheWay = (other: Ball) =>
      overlaps(other, center, radius) && !(walls.has(other) && encloses(other, center, radius))
    if (near.some(isInTheWay)) continue
    spots.push({ center, radius })
    occupy({ center, radius })
    misses = -1
  }
  return spots
}
