import { boxOf } from '../scene/framing'
import type { Sphere } from '../scene/types'
import { spreadSample } from '../spread-sample'
import { forEachIndex, type Steps } from '../steps'
import { distance, type Vec3 } from '../vector'

/** The share of the spheres that counts as their bulk. */
const BULK = 0.9
/** How many times farther out than the bulk reaches a sphere must be to be a stray. */
const STRAY_DISTANCE = 5
/** Fewer spheres have no bulk to speak of. */
const LEAST_BULK = 8
const MOST_SAMPLED = 2000
const MOST_PROBES = 40
/** Random points are spaced about 1.2 times as widely as the bulk of their nearest neighbours. More means clumps. */
const MOST_UNEVENNESS = 1.35

export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]

/** All but the few that lie so far out that a picture with them would show the rest as a speck. */
export function withoutStrays(
  spheres: readonly Sphere[],
  sizeOf: (radius: number) => number = Math.abs,
): readonly Sphere[] {
  if (spheres.length < LEAST_BULK) return spheres
  const sample = spreadSample(spheres, MOST_SAMPLED)
  const medianOn = (axis: number) =>
    quantile(
      sample.map(({ center }) => center[axis]),
      0.5,
    )
  const [x, y, z] = [medianOn(0), medianOn(1), medianOn(2)]
  const reaches = sample.map(({ center, radius }) => distance(center, [x, y, z]) + sizeOf(radius))
  const farthest = STRAY_DISTANCE * quantile(reaches, BULK)
  const isNear = ({ center, radius }: Sphere) =>
    (center[0] - x) ** 2 + (center[1] - y) ** 2 + (center[2] - z) ** 2 <= (farthest + sizeOf(radius)) ** 2
  return farthest === 0 || spheres.every(isNear) ? spheres : spheres.filter(isNear)
}

/** For a sample of the points, the distance to the nearest one elsewhere. It is infinite if there is none. */
export function* neighborDistances(points: readonly { readonly center: Vec3 }[]): Steps<number[]> {
  const probes = Float64Array.from(spreadSample(points, MOST_PROBES).flatMap(({ center }) => center))
  const nearest = new Float64Array(probes.length / 3).fill(Infinity)
  yield* forEachIndex(points.length, (index) => {
    const { center } = points[index]
    const x = center[0]
    for (let nth = 0; nth < nearest.length; nth++) {
      const alongX = (probes[3 * nth] - x) ** 2
      if (alongX >= nearest[nth]) continue
      const squared = alongX + (probes[3 * nth + 1] - center[1]) ** 2 + (probes[3 * nth + 2] - center[2]) ** 2
      if (squared < nearest[nth] && squared > 0) nearest[nth] = squared
    }
  })
  return Array.from(nearest, Math.sqrt)
}

/** A round radius at which evenly spread points would not quite touch. */
export function* radiusForPoints(all: readonly Sphere[]): Steps<number> {
  const points = withoutStrays(all, () => 0)
  const [long, middle, short] = boxOf(points, () => 0).sides.sort((a, b) => b - a)
  const count = points.length
  // Whether they fill a line, a plane or a box.
  const even = Math.max(long / count, Math.sqrt((long * middle) / count), Math.cbrt((long * middle * short) / count))
  const measured = quantile(yield* neighborDistances(points), BULK)
  const spacing = even > MOST_UNEVENNESS * measured ? measured : even
  return spacing > 0 ? Number((0.4 * spacing).toPrecision(1)) : 1
}
