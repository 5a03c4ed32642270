/**
 * Pearson's statistic as a count of standard deviations above what chance gives (by Wilson and Hilferty's
 * approximation). Cells that expect fewer than five are pooled.
 */
export function chiSquareSigmas(observed, expected) {
  const cells = [[0, 0]]
  expected.forEach((count, index) => {
    if (count >= 5) cells.push([observed[index], count])
    else cells[0] = [cells[0][0] + observed[index], cells[0][1] + count]
  })
  const statistic = cells.reduce((sum, [seen, count]) => sum + (seen - count) ** 2 / Math.max(count, 1), 0)
  const spread = 2 / (9 * (cells.length - 1))
  return (Math.cbrt(statistic / (cells.length - 1)) - 1 + spread) / Math.sqrt(spread)
}

const [BANDS, SECTORS] = [16, 24]

/**
 * Holds a sampler of directions against a density per solid angle, on cells of equal area. A zero direction counts
 * as absorbed, and is expected as often as the density falls short of 1. A cell's density is summed over `steps`² points.
 */
export function directionSigmas(sample, density, count = 100_000, steps = 24) {
  const absorbed = BANDS * SECTORS
  const observed = new Float64Array(absorbed + 1)
  for (let i = 0; i < count; i++) {
    const [x, y, z] = sample()
    const band = Math.min(BANDS - 1, Math.floor(((y / Math.hypot(x, y, z) + 1) / 2) * BANDS))
    const sector = Math.floor((Math.atan2(z, x) / (2 * Math.PI) + 0.5) * SECTORS) % SECTORS
    observed[Number.isNaN(band) ? absorbed : band * SECTORS + sector]++
  }
  const expected = new Float64Array(absorbed + 1)
  for (let row = 0; row < BANDS * steps; row++) {
    for (let column = 0; column < SECTORS * steps; column++) {
      const y = (2 * (row + 0.5)) / (BANDS * steps) - 1
      const angle = 2 * Math.PI * ((column + 0.5) / (SECTORS * steps) - 0.5)
      const direction = [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)]
      const cell = Math.floor(row / steps) * SECTORS + Math.floor(column / steps)
      expected[cell] += (count * density(direction) * 4 * Math.PI) / (absorbed * steps ** 2)
    }
  }
  expected[absorbed] = Math.max(0, count - expected.reduce((sum, value) => sum + value))
  return chiSquareSigmas(observed, expected)
}
