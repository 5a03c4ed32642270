import type { Vec3 } from '../vector'

/** Which spheres stand outside the tree, and the tree's coordinates. These change the speed, never the picture. */
export interface TreeFrame {
  readonly giants: Int32Array
  readonly center: Vec3
  readonly scale: number
}

/** Every ray tests every giant, so there is room for a ground or for the walls of a room, and no more. */
const MOST_GIANTS = 8
const GIANT_RADII = 32
const MEDIAN_SAMPLES = 255

export function chooseTreeFrame(spheres: Float64Array): TreeFrame {
  const count = spheres.length / 4
  const radiusOf = (index: number) => Math.abs(spheres[4 * index + 3])
  const center = [0, 1, 2].map((axis) => median(count, (index) => spheres[4 * index + axis])) as unknown as Vec3
  const reachOf = (index: number) =>
    Math.max(
      Math.abs(spheres[4 * index] - center[0]),
      Math.abs(spheres[4 * index + 1] - center[1]),
      Math.abs(spheres[4 * index + 2] - center[2]),
    )

  // A giant dwarfs the usual sphere and is about as large as the whole crowd of them.
  const least = Math.max(GIANT_RADII * median(count, radiusOf), median(count, reachOf))
  const large: number[] = []
  for (let index = 0; index < count; index++) if (radiusOf(index) > least) large.push(index)
  const giants = large.sort((a, b) => radiusOf(b) - radiusOf(a)).slice(0, MOST_GIANTS)

  let extent = 0
  for (let index = 0; index < count; index++) {
    const reach = reachOf(index) + radiusOf(index)
    if (reach > extent && !giants.includes(index)) extent = reach
  }
  return { giants: Int32Array.from(giants), center, scale: 1 / (extent || 1) }
}

function median(count: number, valueAt: (index: number) => number): number {
  const length = Math.min(count, MEDIAN_SAMPLES)
  const values = Float64Array.from({ length }, (_, i) => valueAt(Math.floor((i * count) / length))).sort()
  return values[(length - 1) >> 1] ?? 0
}
