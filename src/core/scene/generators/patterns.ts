import { InputError } from '../../input-error'
import type { Ball } from '../free-spot'
import { restOnGround } from '../ground'
import type { Sphere } from '../types'

/** Where a pattern stands, and how large its spheres are. */
export interface Site {
  readonly ground: Sphere | undefined
  readonly x: number
  readonly z: number
  readonly largestRadius: number
  readonly drawRadius: () => number
}

export const MOST_GENERATED = 200_000

export interface Grid {
  readonly columns: number
  readonly rows: number
  readonly layers: number
  /** Between neighbours' surfaces. */
  readonly gap: number
}

export function gridSpots({ columns, rows, layers, gap }: Grid, site: Site): Ball[] {
  if (columns * rows * layers > MOST_GENERATED) {
    throw new InputError(`A grid can have at most ${MOST_GENERATED.toLocaleString('en-US')} spheres.`)
  }
  const pitch = 2 * site.largestRadius + gap
  return Array.from({ length: columns * rows * layers }, (_, nth) => {
    const x = site.x + pitch * ((nth % columns) - (columns - 1) / 2)
    const z = site.z + pitch * ((Math.floor(nth / columns) % rows) - (rows - 1) / 2)
    const radius = site.drawRadius()
    const y = restOnGround(site.ground, x, z, radius)[1] + pitch * Math.floor(nth / (columns * rows))
    return { center: [x, y, z], radius }
  })
}

export interface Ring {
  readonly count: number
  readonly ringRadius: number
}

export const ringSpots = ({ count, ringRadius }: Ring, site: Site): Ball[] =>
  Array.from({ length: count }, (_, nth) => {
    const angle = (2 * Math.PI * nth) / count
    const radius = site.drawRadius()
    const [x, z] = [site.x + ringRadius * Math.sin(angle), site.z + ringRadius * Math.cos(angle)]
    return { center: restOnGround(site.ground, x, z, radius), radius }
  })
