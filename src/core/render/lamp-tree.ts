import type { PackedScene } from './pack'
import { radiancesOf } from './pack-materials'
import type { TreeFrame } from './tree-frame'

/** The scene's light spheres, in the layout of kernel/lamps.ts. */
export interface LampTree {
  readonly nodeCount: number
  readonly nodes: Float32Array
  readonly sphereOfSlot: Int32Array
  /** -1 for a sphere that gives no light. */
  readonly slotOfSphere: Int32Array
}

/** A ball that holds some lamps. */
interface Cluster {
  readonly center: readonly number[]
  readonly radius: number
  readonly power: number
}

interface Lamp extends Cluster {
  readonly sphere: number
}

const NODE_FLOATS = 20
const AXES = [0, 1, 2]

export function buildLampTree(
  { spheres, assignments, materials }: PackedScene,
  frame: TreeFrame,
): LampTree | undefined {
  const radiances = radiancesOf(materials)
  if (!radiances.some((radiance) => radiance >= 0)) return undefined
  const lamps: Lamp[] = []
  assignments.forEach((material, sphere) => {
    if (radiances[material] < 0) return
    const center = AXES.map((axis) => (spheres[4 * sphere + axis] - frame.center[axis]) * frame.scale)
    const radius = Math.abs(spheres[4 * sphere + 3]) * frame.scale
    lamps.push({ sphere, center, radius, power: radiances[material] * radius ** 2 })
  })
  if (lamps.length === 0) return undefined

  let slots = 4
  while (slots < lamps.length) slots *= 4
  const nodeCount = (slots - 1) / 3
  const nodes = new Float32Array(NODE_FLOATS * nodeCount)
  const sphereOfSlot = new Int32Array(slots)
  const slotOfSphere = new Int32Array(assignments.length).fill(-1)
  const totalPower = lamps.reduce((sum, { power }) => sum + power, 0) || 1

  const fill = (index: number, members: Lamp[]): Cluster => {
    if (index >= nodeCount) {
      sphereOfSlot[index - nodeCount] = members[0].sphere
      slotOfSphere[members[0].sphere] = index - nodeCount
      return members[0]
    }
    const parts = halve(members).flatMap(halve)
    const children = parts.filter((part) => part.length > 0).map((part, lane) => fill(4 * index + 1 + lane, part))
    children.forEach(({ center, radius, power }, lane) => {
      const fields = [...center, radius, power / totalPower]
      fields.forEach((value, field) => (nodes[NODE_FLOATS * index + 4 * field + lane] = value))
    })
    return enclose(children)
  }
  fill(0, lamps)
  return { nodeCount, nodes, sphereOfSlot, slotOfSphere }
}

/** The ends of the clusters' centres along an axis. */
function spanOf(clusters: readonly Cluster[], axis: number): [number, number] {
  let [low, high] = [Infinity, -Infinity]
  for (const { center } of clusters) {
    low = Math.min(low, center[axis])
    high = Math.max(high, center[axis])
  }
  return [low, high]
}

/** Across the longest side. */
function halve(lamps: Lamp[]): Lamp[][] {
  const sides = AXES.map((axis) => spanOf(lamps, axis)).map(([low, high]) => high - low)
  const axis = sides.indexOf(Math.max(...sides))
  lamps.sort((a, b) => a.center[axis] - b.center[axis])
  return [lamps.slice(0, lamps.length >> 1), lamps.slice(lamps.length >> 1)]
}

function enclose(clusters: readonly Cluster[]): Cluster {
  const middle = AXES.map((axis) => spanOf(clusters, axis)).map(([low, high]) => (low + high) / 2)
  const reachOf = ({ center, radius }: Cluster) =>
    Math.hypot(...AXES.map((axis) => center[axis] - middle[axis])) + radius
  return {
    center: middle,
    radius: Math.max(...clusters.map(reachOf)),
    power: clusters.reduce((sum, { power }) => sum + power, 0),
  }
}
