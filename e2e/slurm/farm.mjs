// Runs resources/farm/orbray-slurm.sh on real Slurm daemons: npm run test:slurm
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { startCluster, until } from './cluster.mjs'

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const root = mkdtempSync(join(tmpdir(), 'orbray-slurm-'))
const cwd = join(root, "Ann's 100%a pictures")
const SCENE = inProject('resources/examples/Marbles at sunset.orbray')
const OPTIONS = ['--width', '200', '--height', '120', '--samples', '8']
const ORBRAY = join(root, 'orbray')

let cluster
before(async () => {
  mkdirSync(cwd)
  writeFileSync(ORBRAY, `#!/bin/sh\nexec "${process.execPath}" "${inProject('out/cli/orbray.js')}" "$@"\n`, {
    mode: 0o755,
  })
  execFileSync(ORBRAY, ['render', SCENE, ...OPTIONS, '-o', 'whole.png'], { cwd })
  cluster = await startCluster(root)
})
after(async () => {
  await cluster?.stop()
  rmSync(root, { recursive: true })
})

async function renderOnFarm(output, settings) {
  const env = { ...cluster.env, ORBRAY, ...settings }
  execFileSync(inProject('resources/farm/orbray-slurm.sh'), [SCENE, output, '4', ...OPTIONS], { cwd, env })
  await until('the jobs', cluster.isIdle)
}

const contentOf = (name) => readFileSync(join(cwd, name))

void test('a job array gives the picture of one render', async () => {
  await renderOnFarm('farm.png')
  assert.ok(contentOf('farm.png').equals(contentOf('whole.png')))
})

void test('the merge names the parts that are missing, and they can be redone', async () => {
  await renderOnFarm('redone.png', { ORBRAY_ARRAY: '1,4' })
  assert.match(contentOf('redone.png.parts/merge.log').toString(), /parts 2-3 of 4 are missing/)
  assert.equal(existsSync(join(cwd, 'redone.png')), false)
  await renderOnFarm('redone.png', { ORBRAY_ARRAY: '2-3' })
  assert.ok(contentOf('redone.png').equals(contentOf('whole.png')))
})
