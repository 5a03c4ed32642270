// Builds the command line. npm runs this in a checkout after an install, before a pack, and in its own clone of a git URL.

import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { join, sep } from 'node:path'
import { inProject, npm, runScript } from './process.js'

/**
 * To prepare a git URL, npm runs `npm install` in a clone in its cache. A --global leaks into that, which then links
 * the global package to the clone; the files are unpacked through the link, and deleted with the clone.
 */
function unlinkFromClone() {
  const { npm_config_cache: cache, npm_config_global_prefix: prefix } = process.env
  const clone = realpathSync(inProject())
  if (!cache || !prefix || !existsSync(cache) || !clone.startsWith(realpathSync(cache) + sep)) return
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/orbray')
  if (!existsSync(installed) || realpathSync(installed) !== clone) return
  unlinkSync(installed)
  mkdirSync(installed)
}

runScript(() => {
  unlinkFromClone()
  // The same leak leaves the clone without the build's tools.
  if (!existsSync(inProject('node_modules/assemblyscript')))
    npm(['ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
  npm(['run', '--global=false', '--silent', 'build:kernel'])
  npm(['run', '--global=false', '--silent', 'build:cli'])
})
