// How the command line scales, and what adaptive sampling and the denoiser gain. docs/performance.md has the method.
// usage: npm run bench:scale [-- NAME...], with the names of MEASURES below
import { readPfm, seenDifference } from './pfm.mjs'
import { COMMAND, fastestInTurns, inProject, inScratch, render, run, sceneFile } from './run.mjs'
import { cloudScene, coverScene } from './scenes.mjs'

const cover = sceneFile('cover', coverScene())
const output = inScratch('out.pfm')
const SMALL = { width: 640, height: 360 }

let convergedCover
function errorOfOutput() {
  if (!convergedCover) {
    render(cover, inScratch('converged.pfm'), { ...SMALL, samples: 2048, seed: 1 })
    convergedCover = readPfm(inScratch('converged.pfm'))
  }
  return seenDifference(readPfm(output), convergedCover)
}

const renderCover = (flags) => ({ ...render(cover, output, { ...SMALL, ...flags }), error: errorOfOutput() })

const MEASURES = {
  /** Orbray's side of the race. */
  race() {
    const cloud = sceneFile('cloud', cloudScene(100_000))
    const turns = [
      () => render(cover, output, { ...SMALL, samples: 64 }),
      () => render(cloud, output, { ...SMALL, samples: 32 }),
    ]
    const [onCover, onCloud] = fastestInTurns(3, ...turns).map(({ seconds }) => seconds.toFixed(2))
    return `cover in ${onCover} s, cloud in ${onCloud} s`
  },

  workers() {
    const withWorkers = (workers) => () => render(cover, output, { ...SMALL, samples: 256, workers })
    // Two commands that share nothing show what the machine's second core is worth.
    const half = [
      process.execPath,
      COMMAND,
      'render',
      cover,
      '--width=640',
      '--height=360',
      '--samples=128',
      '--workers=1',
    ]
    const apart = () => run('sh', ['-c', '"$@" -o "$0" & "$@" -o "$0" && wait $!', output, ...half])
    const [one, two, separate] = fastestInTurns(5, withWorkers(1), withWorkers(2), apart)
    const gainOf = ({ seconds }) => `${(one.seconds / seconds).toFixed(2)}x`
    return `two are ${gainOf(two)} as fast as one; two separate commands with half of the samples each, ${gainOf(separate)}`
  },

  coordinator() {
    const { coordinatorSeconds, processorSeconds } = render(cover, output, { width: 1920, height: 1080, samples: 128 })
    return `${((100 * coordinatorSeconds) / (processorSeconds - coordinatorSeconds)).toFixed(2)}% of the workers' time`
  },

  spheres() {
    const renderers = [100_000, 1_000_000].map((count) => {
      const scene = sceneFile(`cloud-${count}`, cloudScene(count))
      return () => render(scene, output, { ...SMALL, samples: 4 })
    })
    const [few, many] = fastestInTurns(3, ...renderers)
    const growth = (many.seconds / few.seconds).toFixed(1)
    return `1,000,000 take ${many.seconds.toFixed(1)} s, ${growth}x the time of 100,000, and ${many.megabytes.toFixed(0)} MB`
  },

  '8k'() {
    const megabytes = (flags) =>
      render(cover, inScratch('8k.png'), { width: 7680, height: 4320, samples: 1, ...flags }).megabytes.toFixed(0)
    return `${megabytes()} MB, and ${megabytes({ denoise: true })} MB with the denoiser`
  },

  adaptive() {
    const [fewer, more, adaptive] = fastestInTurns(
      3,
      () => renderCover({ samples: 128 }),
      () => renderCover({ samples: 256 }),
      () => renderCover({ samples: 4096, 'noise-level': 1.2 }),
    )
    // Between two uniform renders, the error falls as a power of the time.
    const between = Math.log(adaptive.error / fewer.error) / Math.log(more.error / fewer.error)
    const uniformSeconds = fewer.seconds * (more.seconds / fewer.seconds) ** between
    return `an error of ${adaptive.error.toFixed(2)}/255 in ${(adaptive.seconds / uniformSeconds).toFixed(2)} of the uniform time`
  },

  denoiser() {
    const [raw, denoised] = [renderCover({ samples: 16 }), renderCover({ samples: 16, denoise: true })]
    const cost = (denoised.seconds - raw.seconds).toFixed(1)
    return `${(denoised.error / raw.error).toFixed(2)} of the raw error of ${raw.error.toFixed(2)}/255, in ${cost} s`
  },

  lamps() {
    render(inProject('e2e/reference/lamps.orbray'), output, { samples: 64 })
    const error = seenDifference(readPfm(output), readPfm(inProject('e2e/reference/lamps.pfm')))
    return `an error of ${error.toFixed(1)}/255 at 64 samples`
  },
}

const names = process.argv.slice(2)
for (const name of names.length > 0 ? names : Object.keys(MEASURES)) console.log(`${name}: ${MEASURES[name]()}`)
