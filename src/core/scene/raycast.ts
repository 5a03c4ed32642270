import { add, normalize, scale, subtract, type Vec3 } from '../vector'
import type { Sphere } from './types'

export interface Ray {
  readonly origin: Vec3
  /** Of unit length. */
  readonly direction: Vec3
}

export interface Hit {
  readonly index: number
  readonly distance: number
  readonly point: Vec3
  /** Of unit length, on the side that the ray came from. */
  readonly normal: Vec3
}

/** The first surface along a ray, among the spheres that are not hidden and that `accepts` lets through. */
export function raycast(
  spheres: readonly Sphere[],
  { origin, direction }: Ray,
  accepts?: (sphere: Sphere, index: number) => boolean,
): Hit | undefined {
  const [originX, originY, originZ] = origin
  const [directionX, directionY, directionZ] = direction
  let nearest = { index: -1, distance: Infinity, side: 1 }
  for (let index = 0; index < spheres.length; index++) {
    const sphere = spheres[index]
    const toX = sphere.center[0] - originX
    const toY = sphere.center[1] - originY
    const toZ = sphere.center[2] - originZ
    const along = toX * directionX + toY * directionY + toZ * directionZ
    const offSquared =
      (toX - along * directionX) ** 2 + (toY - along * directionY) ** 2 + (toZ - along * directionZ) ** 2
    if (offSquared >= sphere.radius ** 2) continue
    const halfChord = Math.sqrt(sphere.radius ** 2 - offSquared)
    const side = along > halfChord ? 1 : -1
    const reach = along - side * halfChord
    if (reach > 0 && reach < nearest.distance && !sphere.hidden && (accepts?.(sphere, index) ?? true)) {
      nearest = { index, distance: reach, side }
    }
  }
  if (nearest.index < 0) return undefined
  const point = add(origin, scale(direction, nearest.distance))
  const normal = scale(normalize(subtract(point, spheres[nearest.index].center)), nearest.side)
  return { index: nearest.index, distance: nearest.distance, point, normal }
}

/** The centre of a sphere that touches a surface at the point that was hit. */
export const restOnSurface = (hit: Pick<Hit, 'point' | 'normal'>, radius: number): Vec3 =>
  add(hit.point, scale(hit.normal, Math.abs(radius)))
