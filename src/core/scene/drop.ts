import type { Vec3 } from '../vector'
import { encloses } from './free-spot'
import { contactHeight, groundOf, sceneryOf } from './ground'
import type { Sphere } from './types'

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

const contains = (outer: Sphere, { center, radius }: Sphere) => encloses(outer, center, Math.abs(radius))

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
