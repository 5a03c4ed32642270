import { spawnSync } from 'node:child_process'
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../testing/temporary-folder'
import { renamePatiently, streamAtomically, writeAtomically } from './atomic-file'

test.skipIf(process.platform === 'win32')('a link stays a link, and the file keeps its permissions', async () => {
  const folder = temporaryFolder()
  const [file, link] = [join(folder, 'file'), join(folder, 'link')]
  writeFileSync(file, 'old')
  chmodSync(file, 0o662)
  symlinkSync(file, link)
  await writeAtomically(link, 'new')
  expect(lstatSync(link).isSymbolicLink()).toBe(true)
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o662])
})

test("a write that is going on is left alone, and another machine's is cleared only when it is old", async () => {
  const folder = temporaryFolder()
  const [recent, old] = ['1', '2'].map((pid) => `.orbray-00000000-9999999${pid}-00000000.partial`)
  for (const name of [recent, old, 'own.partial']) writeFileSync(join(folder, name), '')
  for (const name of [old, 'own.partial']) utimesSync(join(folder, name), 0, 0)
  async function* interruptedByAnother() {
    await writeAtomically(join(folder, 'inner'), '')
    yield Buffer.from('whole')
  }
  await streamAtomically(join(folder, 'outer'), interruptedByAnother())
  expect(readdirSync(folder).sort()).toEqual([recent, 'inner', 'outer', 'own.partial'])
})

// Only root can make a file that even root cannot replace.
test.runIf(process.getuid?.() === 0 && process.platform === 'linux')(
  'a rename outlasts a brief lock',
  async (context) => {
    const [from, to] = ['from', 'to'].map((name) => join(temporaryFolder(), name))
    for (const path of [from, to]) writeFileSync(path, path)
    context.skip(spawnSync('chattr', ['+i', to]).status !== 0, 'this file system has no immutable files')
    setTimeout(() => spawnSync('chattr', ['-i', to]), 200)
    await renamePatiently(from, to)
    expect(readFileSync(to, 'utf8')).toBe(from)
  },
)
