// Runs a benchmark on another build and on this one, in turns. ORBRAY_BASELINE is the folder of that build's checkout.
// usage: npm run bench:compare -- ROUNDS scale|editor|gallery [MEASURE...]
import { spawnSync } from 'node:child_process'
import { inProject } from './run.mjs'

const [rounds, benchmark, ...measures] = process.argv.slice(2)
const builds = { baseline: process.env.ORBRAY_BASELINE, current: inProject('') }
if (!builds.baseline || !benchmark) throw new Error('Set ORBRAY_BASELINE, and give the rounds and a benchmark.')

for (let round = 0; round < Number(rounds); round++) {
  for (const [name, ORBRAY_BUILD] of Object.entries(builds)) {
    console.log(`# ${name}`)
    const options = { stdio: 'inherit', env: { ...process.env, ORBRAY_BUILD } }
    if (spawnSync(process.execPath, [inProject(`bench/${benchmark}.mjs`), ...measures], options).status !== 0)
      process.exitCode = 1
  }
}
