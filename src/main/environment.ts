// The images that light scenes. While a scene is in the app, and in what the app stores of it, an image sky's `path`
// is the image's absolute location, which no Save As or undo can put wrong. Only a scene file holds a relative one.
import { stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { dialog, utilityProcess, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import type { Result } from '../core/desktop-api'
import type { EnvironmentMap } from '../core/environment/map'
import { InputError } from '../core/input-error'
import type { Sky } from '../core/scene/types'
import { locateImage, nameImage } from '../node/environment/paths'
import { fileError } from '../node/file-error'
import readerScript from './environment-process?modulePath'
import { grantedPath } from './file-grants'
import { handle } from './ipc'

const IMAGE_FILES = { name: 'HDR images', extensions: ['hdr', 'exr', 'HDR', 'EXR'] }
/** Each takes up to 32 MB. */
const MOST_KEPT = 2

const allowed = new Set<string>()
const kept = new Map<string, Promise<EnvironmentMap>>()

export const isImageFile = (path: string): boolean => /\.(hdr|exr)$/i.test(path)

/** Lets the window use an image. Call it only with a location that came from the user or from the app's own files. */
export function allowImage(location: string): string {
  allowed.add(location)
  return location
}

/**
 * Lets the window use the image that a scene names. Call it with any scene text that is read from disk for the window.
 * It searches the text, because parsing a million spheres would freeze the app.
 */
export function allowImageNamedIn(sceneText: string, scenePath: string): void {
  for (const [, quoted] of sceneText.matchAll(
    /"path"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,4096}")/gu,
  ))
    allowImage(locateImage(scenePath, JSON.parse(quoted) as string))
}

/** What `renderScene` needs as its `environment`. Throws an `InputError` if the sky's image cannot be read. */
export const environmentOfSky = async (sky: Sky): Promise<EnvironmentMap | undefined> =>
  sky.type === 'image' ? readImage(sky.path) : undefined

async function readImage(location: string): Promise<EnvironmentMap> {
  if (!allowed.has(location)) throw new InputError(`${location}: choose this image again to use it`)
  const { size, mtimeMs } = await stat(location).catch((error: unknown) => {
    throw fileError(location, 'cannot be read', error)
  })
  const version = `${size} ${mtimeMs} ${location}`
  const map = kept.get(version) ?? readInOwnProcess(location)
  kept.delete(version)
  kept.set(version, map)
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0])
  map.catch(() => kept.delete(version))
  return map
}

function readInOwnProcess(location: string): Promise<EnvironmentMap> {
  return new Promise((resolve, reject) => {
    const child = utilityProcess.fork(readerScript, [], { serviceName: 'Orbray image reader' })
    child.once('message', (result: Result<EnvironmentMap>) => {
      if (result.ok) resolve(result.value)
      else reject(new InputError(result.message))
      child.kill()
    })
    // A fatal error is followed by an exit.
    child.on('error', () => {})
    child.once('exit', () => reject(new InputError(`${location}: the image could not be decoded`)))
    child.postMessage(location)
  })
}

export function serveEnvironment(window: BrowserWindow): void {
  const inFile = z.object({ file: z.int(), path: z.string() })
  handle('locateImage', inFile, ({ file, path }) => locateImage(grantedPath(file, 'read'), path))
  handle('nameImage', inFile, ({ file, path }) => nameImage(grantedPath(file, 'write'), path))
  handle('readImage', z.string(), readImage)
  handle('chooseImage', z.undefined(), async () => {
    const latest = [...allowed].at(-1)
    const { canceled, filePaths } = await dialog.showOpenDialog(window, {
      title: 'Choose an image for the sky',
      defaultPath: latest && dirname(latest),
      filters: [IMAGE_FILES, { name: 'All files', extensions: ['*'] }],
      properties: ['openFile'],
    })
    return canceled ? null : allowImage(filePaths[0])
  })
}
