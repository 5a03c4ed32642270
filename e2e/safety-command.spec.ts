import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, PROJECT } from './support'
import { ORBRAY, QUIET_SUCCESS, test } from './support/command-line'

test.skip(process.platform !== 'linux', "needs util-linux's prlimit and setpriv")

const SCENE = join(PROJECT, 'resources/examples/Starter.orbray')
const RENDER = ['render', SCENE, '-o', 'out.pfm', '--width=32', '--height=32', '--samples=1', '--workers=1']

/** A module that makes the disk take an hour to confirm a write. */
const SLOW_DISK = `data:text/javascript,
  const file = await (await import('node:fs/promises')).open(process.execPath);
  Object.getPrototypeOf(file).sync = () => new Promise((done) => { setTimeout(done, 3600_000); console.log('writing') });
  await file.close()`

function expectOnlyTheOldFile(folder: string): void {
  expect(readdirSync(folder)).toEqual(['out.pfm'])
  expect(readFileSync(join(folder, 'out.pfm'), 'utf8')).toBe('old')
}

async function signalWhileWriting(folder: string, signal: NodeJS.Signals): Promise<void> {
  const child = spawn(process.execPath, ['--import', SLOW_DISK, ORBRAY, ...RENDER], { cwd: folder })
  await once(child.stdout, 'data')
  expect(readdirSync(folder)).toHaveLength(2)
  child.kill(signal)
  expect(await once(child, 'exit')).toEqual([null, signal])
}

test.beforeEach(({ folder }) => writeFileSync(join(folder, 'out.pfm'), 'old'))

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  test(`${signal} in mid-write leaves the old file and nothing else`, async ({ folder }) => {
    await signalWhileWriting(folder, signal)
    expectOnlyTheOldFile(folder)
  })
}

test('kill -9 in mid-write leaves the old file, and the next write clears up', async ({ folder, orbray }) => {
  await signalWhileWriting(folder, 'SIGKILL')
  expect(readFileSync(join(folder, 'out.pfm'), 'utf8')).toBe('old')
  expect(orbray(...RENDER)).toEqual(QUIET_SUCCESS)
  expect(readdirSync(folder)).toEqual(['out.pfm'])
})

test('a full disk, a read-only folder and a read-only file give a message, and leave the old file', ({ folder }) => {
  const expectRefusal = (wrapper: string[], cause: string) => {
    const [program, ...args] = [...wrapper, process.execPath, ORBRAY, ...RENDER]
    const { status, stderr } = spawnSync(program, args, { cwd: folder, encoding: 'utf8' })
    expect(stderr).toContain(`orbray: out.pfm: cannot be written: ${cause}\n`)
    expect(status).toBe(1)
    expectOnlyTheOldFile(folder)
  }
  expectRefusal(['prlimit', '--fsize=1000'], 'file too large')

  const underPermissions = process.getuid!() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []
  for (const path of [folder, join(folder, 'out.pfm')]) {
    chmodSync(path, 0o555)
    expectRefusal(underPermissions, 'permission denied')
    chmodSync(path, 0o755)
  }
})
