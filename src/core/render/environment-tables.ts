import type { EnvironmentMap } from '../environment/map'

/** Says how often to aim at each cell of a grid over an environment. kernel/environment.ts reads it. */
export interface EnvironmentTables {
  readonly columns: number
  /** Zero for an even environment, which scattering alone finds best. */
  readonly rows: number
  /** The chance of all rows before each, from 0 to 1. */
  readonly rowSums: Float32Array
  /** Likewise for the cells within each row. */
  readonly columnSums: Float32Array
  /** Per solid angle. */
  readonly densities: Float32Array
}

const MOST_COLUMNS = 256
const known = new WeakMap<EnvironmentMap, EnvironmentTables>()

export function environmentTables(map: EnvironmentMap): EnvironmentTables {
  if (!known.has(map)) known.set(map, tabulate(map))
  return known.get(map)!
}

function tabulate(map: EnvironmentMap): EnvironmentTables {
  const columns = Math.min(MOST_COLUMNS, map.width)
  const rows = Math.min(MOST_COLUMNS / 2, map.height)
  const solidAngle = (cell: number) => {
    const row = Math.floor(cell / columns)
    return ((Math.cos((Math.PI * row) / rows) - Math.cos((Math.PI * (row + 1)) / rows)) * 2 * Math.PI) / columns
  }
  const brightness = new Float64Array(rows * columns).map((_, cell) =>
    brightnessOf(map, (cell % columns) / columns, Math.floor(cell / columns) / rows, 1 / columns, 1 / rows),
  )
  // Scattering finds the ordinary parts well, so aim only at what stands above the mean (Karlík and others,
  // "MIS Compensation", 2019).
  const mean = brightness.reduce((sum, value, cell) => sum + value * solidAngle(cell), 0) / (4 * Math.PI)
  const weights = brightness.map((value, cell) => (value > 1.001 * mean ? (value - mean) * solidAngle(cell) : 0))

  const rowSums = new Float32Array(rows + 1)
  const columnSums = new Float32Array(rows * (columns + 1))
  const rowWeights = new Float64Array(rows).map((_, row) =>
    accumulate(weights.subarray(row * columns, (row + 1) * columns), columnSums.subarray(row * (columns + 1))),
  )
  const total = accumulate(rowWeights, rowSums)
  const densities = Float32Array.from(weights, (weight, cell) => weight / total / solidAngle(cell))
  return { columns, rows: total > 0 ? rows : 0, rowSums, columnSums, densities }
}

/** The mean over a cell and the pixels around it, whose light the interpolation carries in. */
function brightnessOf(
  { width, height, pixels }: EnvironmentMap,
  left: number,
  top: number,
  across: number,
  down: number,
) {
  let sum = 0
  let count = 0
  for (let y = Math.max(0, Math.floor(top * height) - 1); y <= Math.min(height - 1, (top + down) * height); y++) {
    for (let x = Math.floor(left * width) - 1; x <= (left + across) * width; x++, count++) {
      const at = 4 * (y * width + ((x + width) % width))
      sum += pixels[at] + pixels[at + 1] + pixels[at + 2]
    }
  }
  return sum / count
}

/** Writes running sums that go from 0 to 1, and returns the total. */
function accumulate(weights: Float64Array, sums: Float32Array): number {
  const total = weights.reduce((sum, weight) => sum + weight)
  for (let i = 0, sum = 0; i < weights.length; i++) sums[i + 1] = (sum += weights[i]) / total
  return total
}
