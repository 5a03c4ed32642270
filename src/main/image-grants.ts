// The window names images by their locations, but may use only those that the user has given to the app.
import { dirname } from 'node:path'
import { dialog, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { InputError } from '../core/input-error'
import type { Assets } from '../node/assets'
import { imagesNamedIn, locateImage, nameImage } from '../node/environment/paths'
import { grantedPath } from './file-grants'
import { handle } from './ipc'

const IMAGE_FILES = { name: 'HDR images', extensions: ['hdr', 'exr', 'HDR', 'EXR'] }

const allowed = new Set<string>()

export const isImageFile = (path: string): boolean => /\.(hdr|exr)$/i.test(path)

/** Call it only with a location that came from the user or from the app's own files. */
export function allowImage(location: string): string {
  allowed.add(location)
  return location
}

/** Call it with any scene text that is read from disk for the window. */
export const allowImagesNamedIn = (text: string, path: string): void => imagesNamedIn(text, path).forEach(allowImage)

export const isImageAllowed = (location: string): boolean => allowed.has(location)

export function checkImage(location: string): void {
  if (!isImageAllowed(location)) throw new InputError(`${location}: choose this image again to use it`)
}

export function serveImages(window: BrowserWindow, assets: Assets): void {
  const inFile = z.object({ file: z.int(), path: z.string() })
  handle('locateImage', inFile, ({ file, path }) => locateImage(grantedPath(file, 'read'), path))
  handle('nameImage', inFile, async ({ file, path }) => {
    const scenePath = grantedPath(file, 'write')
    return nameImage(scenePath, isImageAllowed(path) ? await assets.handOut(path, dirname(scenePath)) : path)
  })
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
