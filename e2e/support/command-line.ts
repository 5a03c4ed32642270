import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base } from '@playwright/test'
import { PROJECT } from './app'

export const ORBRAY = join(PROJECT, 'out/cli/orbray.js')
// Playwright sets FORCE_COLOR, which makes Node warn where NO_COLOR is set too.
const env = { ...process.env, FORCE_COLOR: undefined }

/** Gives each test an empty `folder`, and `orbray`, which runs the built command line there. */
export const test = base.extend<{
  folder: string
  orbray: (...args: unknown[]) => { status: number | null; stdout: string; stderr: string }
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, provide) => {
    const folder = mkdtempSync(join(tmpdir(), 'orbray-cli-'))
    await provide(folder)
    rmSync(folder, { recursive: true })
  },
  orbray: ({ folder }, provide) =>
    provide((...args) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, [ORBRAY, ...args.map(String)], {
        cwd: folder,
        encoding: 'utf8',
        env,
      })
      return { status, stdout, stderr }
    }),
})

export const QUIET_SUCCESS = { status: 0, stdout: '', stderr: '' }
