// What aimed caustics gain and cost.
// usage: npm run bench:glass [-- NAME...], with the names of MEASURES below
import { readFileSync } from 'node:fs'
import { readPfm, seenDifference } from './pfm.mjs'
import { inProject, inScratch, render, sceneFile } from './run.mjs'
import { cloudScene } from './scenes.mjs'

const output = inScratch('out.pfm')
const aiming = (scene, lightSampling) => ({ ...scene, render: { ...scene.render, lightSampling } })

/** The processor seconds of one more sample in each pixel. */
function costOf(file, samples, flags = {}) {
  const [start, trial] = [1, samples + 1].map((count) => render(file, output, { ...flags, samples: count, workers: 1 }))
  return (trial.processorSeconds - start.processorSeconds) / samples
}

const MEASURES = {
  /** Marbles under a small lamp, in the time that chance alone takes for 1,024 samples. */
  caustics() {
    const scene = JSON.parse(readFileSync(inProject('bench/caustics.orbray'), 'utf8'))
    const reference = readPfm(inProject('bench/caustics.pfm'))
    const [byChance, aimed] = [false, true].map((isOn) => sceneFile(`marbles-${isOn}`, aiming(scene, isOn)))
    const errorOf = (file, samples) => {
      render(file, output, { samples })
      return seenDifference(readPfm(output), reference).toFixed(1)
    }
    const samples = Math.round((1024 * costOf(byChance, 512)) / costOf(aimed, 512))
    return `error ${errorOf(aimed, samples)}/255 from ${samples} samples; by chance ${errorOf(byChance, 1024)} from 1,024`
  },

  /** The cost of a sample among more and more glass spheres, over its cost with no light sampling at all. */
  crowd() {
    const ratios = [100, 1000, 10_000].map((count) => {
      const cloud = cloudScene(count)
      const scene = {
        ...cloud,
        materials: [...cloud.materials, { id: 'lamp', type: 'light', color: [1, 1, 1], strength: 5000 }],
        spheres: [
          ...cloud.spheres.map((sphere, index) => (index > 0 ? { ...sphere, material: 'glass' } : sphere)),
          { center: [-9, 14, -3], radius: 0.15, material: 'lamp' },
        ],
      }
      const [byChance, aimed] = [false, true].map((isOn) =>
        costOf(sceneFile('crowd', aiming(scene, isOn)), 128, { width: 160, height: 90 }),
      )
      return `${(aimed / byChance).toFixed(2)}x among ${count}`
    })
    return ratios.join(', ')
  },
}

const names = process.argv.slice(2)
for (const name of names.length > 0 ? names : Object.keys(MEASURES)) console.log(`${name}: ${MEASURES[name]()}`)
