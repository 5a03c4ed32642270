import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/** @param {string} path */
export const inProject = (path = '') => join(import.meta.dirname, '..', path)

/**
 * Downloads are kept outside the checkout.
 * @param {string} name
 */
export const inCache = (name) => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'orbray', name)

/** @type {{ version: string, author: string }} */
export const manifest = JSON.parse(readFileSync(inProject('package.json'), 'utf8'))

export const isRoot = process.getuid?.() === 0

/** @param {string} program */
export const isInstalled = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0

/**
 * Runs a program to its end and returns what it printed. Throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export const outputOf = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], maxBuffer: 2 ** 26, ...options })

/**
 * Runs the npm that started this script. Windows has no `npm` that can be started without a shell.
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 */
export function npm(args, cwd = inProject(), stdio = 'inherit') {
  if (!process.env.npm_execpath) throw new Error('Start this script with npm run.')
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, stdio })
}

/**
 * Runs a script's work, and reports a failure with no stack trace.
 * @param {() => void} work
 */
export function runScript(work) {
  try {
    work()
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    process.exitCode = 1
  }
}
