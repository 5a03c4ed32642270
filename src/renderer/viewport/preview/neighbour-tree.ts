import type { Color } from '../../../core/color'
import { add, distance, scale, subtract, type Vec3 } from '../../../core/vector'
import type { Table } from './table'

export interface Ball {
  readonly center: Vec3
  readonly radius: number
}

/** A sphere that others reflect and that shades them. */
export interface Neighbour extends Ball {
  readonly index: number
  readonly shadow: Color
  readonly clearness: Color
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
 * Arranges balls as a binary heap, which a shader can walk with no stack: node i has children 2i and 2i + 1, and the
 * last half are leaves. Each node's value is made from its ball or from its children's, and given to `write`.
 */
export function foldHeap<Leaf extends Ball, Value>(
  balls: Leaf[],
  valueOf: (ball: Leaf) => Value,
  join: (low: Value, high: Value) => Value,
  write: (node: number, value: Value) => void,
): void {
  const count = balls.length
  const leavesUnder = new Int32Array(2 * count).fill(1)
  for (let node = count - 1; node > 0; node--) leavesUnder[node] = leavesUnder[2 * node] + leavesUnder[2 * node + 1]

  function split(node: number, members: Leaf[]): Value {
    const axis = longestAxis(members)
    members.sort((a, b) => a.center[axis] - b.center[axis])
    const lowCount = leavesUnder[2 * node]
    return join(fold(2 * node, members.slice(0, lowCount)), fold(2 * node + 1, members.slice(lowCount)))
  }
  function fold(node: number, members: Leaf[]): Value {
    const value = members.length === 1 ? valueOf(members[0]) : split(node, members)
    write(node, value)
    return value
  }
  if (count > 0) fold(1, balls)
}

export const NODE_ENTRIES = 4

/**
 * Writes a heap of bounding spheres. A node's entries bound its spheres and bound their shadows; a leaf's go on with the
 * shadow's colour and the clearness, each with the sphere's index.
 */
export function writeNeighbourTree(neighbours: Neighbour[], table: Table): void {
  const numbers = table.edit(2 * NODE_ENTRIES * neighbours.length)
  foldHeap<Neighbour, { body: Ball; shade: Ball; leaf?: Neighbour }>(
    neighbours,
    (leaf) => {
      const { center } = leaf
      const radius = Math.abs(leaf.radius)
      return { body: { center, radius }, shade: { center, radius: radius * SHADOW_REACH }, leaf }
    },
    (low, high) => ({ body: enclose(low.body, high.body), shade: enclose(low.shade, high.shade) }),
    (node, { body, shade, leaf }) => {
      const at = 4 * NODE_ENTRIES * node
      numbers.set([...body.center, (leaf ?? body).radius, ...shade.center, shade.radius], at)
      if (leaf) numbers.set([...leaf.shadow, leaf.index, ...leaf.clearness, leaf.index], at + 8)
    },
  )
}
