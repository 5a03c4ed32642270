import { add, distance, normalize, scale, subtract, type Vec3 } from '../vector'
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

/** A room has six walls, and perhaps a lamp let into one. */
export const MOST_SCENERY = 8

/** One edit asks many times, and a scene's list of spheres never changes. */
const knownScenery = new WeakMap<readonly Sphere[], readonly number[]>()

/** Indices of the few giant spheres that stand in for a ground or for walls, and are no subject of the picture. */
export function sceneryOf(spheres: readonly Sphere[]): readonly number[] {
  if (!knownScenery.has(spheres)) knownScenery.set(spheres, findScenery(spheres))
  return knownScenery.get(spheres)!
}

function findScenery(spheres: readonly Sphere[]): number[] {
  let largest = 0
  for (const { radius, hidden } of spheres) if (!hidden) largest = Math.max(largest, Math.abs(radius))
  const giants: number[] = []
  let largestOther = 0
  for (let index = 0; index < spheres.length && giants.length <= MOST_SCENERY; index++) {
    const size = Math.abs(spheres[index].radius)
    if (spheres[index].hidden) continue
    if (size > largest / 5) giants.push(index)
    else largestOther = Math.max(largestOther, size)
  }
  if (giants.length > MOST_SCENERY) return []
  if (largestOther > 0 && largest >= 30 * largestOther) return giants
  // With nothing much smaller to compare it with, a ground is known by having its top at the origin.
  const topsOutAtOrigin = ({ center, radius }: Sphere) => distance(center, [0, -radius, 0]) < 0.02 * radius
  return giants.length === 1 && topsOutAtOrigin(spheres[giants[0]]) ? giants : []
}

/** The giant sphere that the others stand on, if there is one. */
export function groundOf(spheres: readonly Sphere[]): Sphere | undefined {
  const scenery = sceneryOf(spheres)
  const subject = spheres.find((sphere, index) => !sphere.hidden && !scenery.includes(index))
  const liesUnder = (place: Vec3, { center, radius }: Sphere) => {
    const [x, y, z] = subtract(place, center)
    return radius > 0 && y > Math.max(radius / 2, Math.hypot(x, z))
  }
  return scenery
    .map((index) => spheres[index])
    .find((giant) => liesUnder([0, 0, 0], giant) || (subject && liesUnder(subject.center, giant)))
}

/** The height at which a sphere that falls through (x, z) touches `support`, or NaN if it passes by. */
export function contactHeight(support: Sphere, x: number, z: number, radius: number): number {
  const reach = Math.abs(support.radius) + Math.abs(radius)
  return support.center[1] + Math.sqrt(reach ** 2 - (x - support.center[0]) ** 2 - (z - support.center[2]) ** 2)
}

/** The centre of a sphere that rests on the ground at (x, z). With no ground there, it rests on the plane y = 0. */
export function restOnGround(ground: Sphere | undefined, x: number, z: number, radius: number): Vec3 {
  const height = ground ? contactHeight(ground, x, z, radius) : NaN
  return [x, Number.isNaN(height) ? Math.abs(radius) : height, z]
}

/** Finds the spheres near a vertical line without visiting all of them. */
class Columns {
  private readonly cells = new Map<string, number[]>()
  private readonly wide: number[] = []

  /** `reach` is the greatest radius that will be asked about. */
  constructor(private readonly reach: number) {}

  add({ center, radius }: Sphere, index: number): void {
    if (Math.abs(radius) > this.reach) return void this.wide.push(index)
    const key = this.key(center, 0, 0)
    if (!this.cells.get(key)?.push(index)) this.cells.set(key, [index])
  }

  near(center: Vec3): number[] {
    const steps = [-1, 0, 1]
    return this.wide.concat(...steps.flatMap((x) => steps.map((z) => this.cells.get(this.key(center, x, z)) ?? [])))
  }

  private key([x, , z]: Vec3, stepX: number, stepZ: number): string {
    return `${Math.floor(x / (2 * this.reach)) + stepX},${Math.floor(z / (2 * this.reach)) + stepZ}`
  }
}

const contains = (outer: Sphere, inner: Sphere) =>
  distance(outer.center, inner.center) + Math.abs(inner.radius) <= Math.abs(outer.radius)

/**
 * Lets the chosen spheres fall straight down, lowest first, until each touches something. One that is sunk into a
 * surface rises out of it, one with nothing below it stays, and one inside another that falls travels with it.
 */
export function dropToSurface(spheres: readonly Sphere[], indices: readonly number[]): readonly Sphere[] {
  const scenery = new Set(sceneryOf(spheres))
  const ground = groundOf(spheres)
  const bottom = (index: number) => spheres[index].center[1] - Math.abs(spheres[index].radius)
  const falling = new Set(indices.filter((index) => !scenery.has(index)).sort((a, b) => bottom(a) - bottom(b)))
  if (falling.size === 0) return spheres

  const columns = new Columns([...falling].reduce((most, index) => Math.max(most, Math.abs(spheres[index].radius)), 0))
  spheres.forEach((sphere, index) => {
    if (!falling.has(index) && !sphere.hidden) columns.add(sphere, index)
  })

  const after = [...spheres]
  const restingHeight = (sphere: Sphere) => {
    const [x, y, z] = sphere.center
    let highest = -Infinity
    for (const other of columns.near(sphere.center)) {
      if (falling.has(other) && contains(spheres[other], sphere)) {
        return y + after[other].center[1] - spheres[other].center[1]
      }
      const isBelow = spheres[other] === ground || Math.min(spheres[other].center[1], after[other].center[1]) < y
      const isSupport = spheres[other] === ground || !(contains(sphere, after[other]) || contains(after[other], sphere))
      const height = contactHeight(after[other], x, z, sphere.radius)
      if (isBelow && isSupport && height > highest) highest = height
    }
    return highest > -Infinity ? highest : y
  }
  for (const index of falling) {
    const sphere = spheres[index]
    const [x, y, z] = sphere.center
    const height = restingHeight(sphere)
    if (height !== y) after[index] = { ...sphere, center: [x, height, z] }
    if (!sphere.hidden) columns.add(sphere, index)
  }
  return indices.some((index) => after[index] !== spheres[index]) ? after : spheres
}
