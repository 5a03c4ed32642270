import type { Color } from '../../../core/color'
import { add, distance, scale, subtract, type Vec3 } from '../../../core/vector'
import type { Table } from './table'

interface Ball {
  readonly center: Vec3
  readonly radius: number
}

/** A sphere that others reflect and that shades them. */
export interface Neighbour extends Ball {
  readonly index: number
  readonly shadow: Color
}

/** How many radii from its centre a sphere's shadow has faded away. */
export const SHADOW_REACH = 5

function enclose(a: Ball, b: Ball): Ball {
  const apart = distance(a.center, b.center)
  if (apart + b.radius <= a.radius) return a
  if (apart + a.radius <= b.radius) return b
  const radius = (apart + a.radius + b.radius) / 2
  return { center: add(a.center, scale(subtract(b.center, a.center), (radius - a.radius) / apart)), radius }
}

function longestAxis(balls: readonly Ball[]): number {
  const spans = [0, 1, 2].map((axis) => {
    const places = balls.map(({ center }) => center[axis])
    return Math.max(...places) - Math.min(...places)
  })
  return spans.indexOf(Math.max(...spans))
}

/**
 * Writes a tree of bounding spheres as a binary heap, which a shader can walk with no stack: node i has children 2i
 * and 2i + 1, and the last half are leaves. A node's three entries bound its spheres, bound their shadows and, in a
 * leaf, hold the shadow's colour and the sphere's index.
 */
export function writeNeighbourTree(neighbours: Neighbour[], table: Table): void {
  const count = neighbours.length
  const numbers = table.edit(6 * count)
  const leavesUnder = new Int32Array(2 * count).fill(1)
  for (let node = count - 1; node > 0; node--) leavesUnder[node] = leavesUnder[2 * node] + leavesUnder[2 * node + 1]

  function write(node: number, members: Neighbour[]): [body: Ball, shade: Ball] {
    if (members.length === 1) {
      const [{ center, radius, shadow, index }] = members
      const size = Math.abs(radius)
      numbers.set([...center, radius, ...center, size * SHADOW_REACH, ...shadow, index], 12 * node)
      return [
        { center, radius: size },
        { center, radius: size * SHADOW_REACH },
      ]
    }
    const axis = longestAxis(members)
    members.sort((a, b) => a.center[axis] - b.center[axis])
    const low = write(2 * node, members.slice(0, leavesUnder[2 * node]))
    const high = write(2 * node + 1, members.slice(leavesUnder[2 * node]))
    const [body, shade] = [enclose(low[0], high[0]), enclose(low[1], high[1])]
    numbers.set([...body.center, body.radius, ...shade.center, shade.radius], 12 * node)
    return [body, shade]
  }
  if (count > 0) write(1, neighbours)
}
