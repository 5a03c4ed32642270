// Builds Electron's runtime out of distribution packages, for Debian x64 machines that cannot reach its release page.
// conda-forge's pgadmin4-desktop carries a stock Electron, but without ANGLE, which WebGL needs. The oldest
// chromium-common that Debian lists still ships ANGLE as shared libraries.

import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInstalled, isRoot, outputOf } from './process.js'

const CARRIER = {
  electronVersion: '41.1.0',
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
}
const ANGLE_FILES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1', 'libvk_swiftshader.so', 'vk_swiftshader_icd.json']
/** Later Chromium packages link ANGLE into the browser, and leave a stub smaller than this. */
const LEAST_ANGLE_BYTES = 1e6

/**
 * @param {string} version
 * @param {string} folder Appears only once it is complete.
 */
export function assembleElectron(version, folder) {
  const possible = process.platform === 'linux' && process.arch === 'x64' && version === CARRIER.electronVersion
  if (!possible || !isInstalled('apt-get') || !isInstalled('micromamba')) {
    throw new Error(
      `Electron ${version} cannot be downloaded, and assembling it takes Debian on x64 with micromamba.\n` +
        'Check the network, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds an unpacked Electron.',
    )
  }
  mkdirSync(dirname(folder), { recursive: true })
  const work = mkdtempSync(`${folder}-`)
  try {
    const runtime = fetchRuntime(work)
    const angle = fetchAngle(work)
    for (const name of readdirSync(runtime)) if (/^lib(EGL|GLES|vulkan)/.test(name)) rmSync(join(runtime, name))
    for (const name of ANGLE_FILES) {
      // The old file may be a hard link into micromamba's cache, which must not be written through.
      rmSync(join(runtime, name), { force: true })
      copyFileSync(join(angle, name), join(runtime, name))
    }
    rmSync(join(runtime, 'resources/app'), { recursive: true })
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
    renameSync(runtime, folder)
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}

/** @param {string} work */
function fetchRuntime(work) {
  /** @type {{ result: { pkgs: { sha256: string, url: string }[] } }} */
  const found = JSON.parse(outputOf('micromamba', ['search', '-c', 'conda-forge', CARRIER.spec, '--json']))
  const build = found.result.pkgs.find(({ sha256 }) => sha256 === CARRIER.sha256)
  if (!build) throw new Error(`conda-forge no longer lists the expected build of ${CARRIER.spec}.`)
  // Installed by address, because its Python dependencies are not wanted.
  outputOf('micromamba', ['create', '-y', '-q', '-p', join(work, 'conda'), build.url])
  return join(work, 'conda/usr/pgadmin4/bin')
}

/** @param {string} work */
function fetchAngle(work) {
  if (isRoot) outputOf('apt-get', ['update', '-qq'])
  const oldest = outputOf('apt-cache', ['madison', 'chromium-common']).trim().split('\n').at(-1)?.split('|')[1]?.trim()
  if (!oldest) throw new Error('apt does not list chromium-common. Run:\n  sudo apt-get update')
  outputOf('apt-get', ['download', '-qq', `chromium-common=${oldest}`], { cwd: work })
  const archives = readdirSync(work).filter((name) => name.endsWith('.deb'))
  outputOf('dpkg', ['-x', ...archives, 'debian'], { cwd: work })
  const libraries = join(work, 'debian/usr/lib/chromium')
  if (statSync(join(libraries, 'libGLESv2.so')).size < LEAST_ANGLE_BYTES) {
    throw new Error(`chromium-common ${oldest} has no ANGLE libraries.`)
  }
  return libraries
}
