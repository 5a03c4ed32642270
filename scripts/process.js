import { execFileSync, spawnSync } from 'node:child_process'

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
