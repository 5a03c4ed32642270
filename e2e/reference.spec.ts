// The pictures in reference/ come from an independent brute-force tracer in double precision, run to convergence.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readPfm, seen } from '../bench/pfm.mjs'
import { expect, PROJECT } from './support'
import { QUIET_SUCCESS, test } from './support/command-line'

const FOLDER = join(PROJECT, 'e2e/reference')
const BLOCK = 10

/** Averaging leaves bias and takes noise away. */
function blockMeans({ width, height, pixels }) {
  const means = new Float64Array(3 * Math.ceil(width / BLOCK) * Math.ceil(height / BLOCK))
  pixels.forEach((light, index) => {
    const [x, y] = [Math.floor(index / 3) % width, Math.floor(index / 3 / width)]
    means[3 * (Math.floor(y / BLOCK) * Math.ceil(width / BLOCK) + Math.floor(x / BLOCK)) + (index % 3)] +=
      light / BLOCK ** 2
  })
  return means
}

const total = ({ pixels }) => pixels.reduce((sum, light) => sum + light)

for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.orbray'))) {
  test(`${name} matches its reference`, ({ orbray, folder }) => {
    const scene = join(FOLDER, name)
    expect(orbray('render', scene, '--samples', 400, '-o', 'out.pfm')).toEqual(QUIET_SUCCESS)
    const [picture, reference] = [join(folder, 'out.pfm'), scene.replace(/orbray$/, 'pfm')].map(readPfm)
    // With lamps, the reference itself is noisier.
    const [mostLevels, mostDrift] = readFileSync(scene, 'utf8').includes('"light"') ? [5, 0.01] : [2, 0.002]
    const expected = blockMeans(reference)
    const differences = blockMeans(picture).map((light, index) => Math.abs(seen(light) - seen(expected[index])))
    expect(Math.max(...differences)).toBeLessThan(mostLevels)
    expect(Math.abs(total(picture) / total(reference) - 1)).toBeLessThan(mostDrift)
  })
}
