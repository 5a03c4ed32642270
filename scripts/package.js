// Packs the built app into dist/, for the system that this runs on: npm run package

import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { findElectron } from './find-electron.js'
import { gatherLicenses } from './licenses.js'
import { packageForLinux } from './package-linux.js'
import { inProject, npm, runScript } from './process.js'
import { ensurePrograms, ensureSystemPackages } from './system-packages.js'

runScript(() => {
  const isLinux = process.platform === 'linux'
  const electron = findElectron()
  // The .deb's dependencies are read off the libraries that Electron finds here.
  if (isLinux) ensureSystemPackages(electron, { virtualDisplay: false })
  if (isLinux) ensurePrograms({ 'dpkg-deb': 'dpkg', 'dpkg-shlibdeps': 'dpkg-dev', objdump: 'binutils', xz: 'xz-utils' })

  const tools = inProject('packaging')
  npm(['ci', '--loglevel=error', '--no-audit', '--no-fund'], tools)
  rmSync(inProject('dist'), { recursive: true, force: true })
  gatherLicenses(inProject('out/licenses'))

  const runtime = process.platform === 'darwin' ? join(electron, '../../../..') : dirname(electron)
  const builder = join(tools, 'node_modules/electron-builder/cli.js')
  const options = ['--config', join(tools, 'electron-builder.yml'), `--config.electronDist=${runtime}`]
  execFileSync(process.execPath, [builder, ...options], { cwd: inProject(), stdio: 'inherit' })
  if (isLinux) packageForLinux(inProject('dist'))
})
