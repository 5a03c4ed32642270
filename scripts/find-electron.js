import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { assembleElectron } from './assemble-electron.js'
import { inCache } from './process.js'

const require = createRequire(import.meta.url)
const packageFolder = dirname(require.resolve('electron/package.json'))
/** @type {Partial<Record<NodeJS.Platform, string>>} */
const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }

/** @param {string} folder */
const executableIn = (folder) => join(folder, EXECUTABLES[process.platform] ?? 'electron')

/** Returns the path of Electron's executable, after getting it if it is missing. */
export function findElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (override) {
    if (existsSync(executableIn(override))) return executableIn(override)
    throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${executableIn(override)}`)
  }

  /** @type {{ version: string }} */
  const { version } = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8'))
  const official = join(packageFolder, 'dist')
  const assembled = inCache(`electron-${version}`)
  const present = [official, assembled].map(executableIn).find(existsSync)
  if (present) return present

  console.error(`Downloading Electron ${version}`)
  const download = spawnSync(process.execPath, [join(packageFolder, 'install.js')], {
    encoding: 'utf8',
    stdio: ['ignore', 'inherit', 'pipe'],
  })
  if (download.status === 0 && existsSync(executableIn(official))) return executableIn(official)

  console.error(`The download failed (${download.stderr.split('\n')[0]}). Assembling Electron in ${assembled}`)
  assembleElectron(version, assembled)
  return executableIn(assembled)
}
