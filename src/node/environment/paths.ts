import { dirname, relative, resolve, sep } from 'node:path'

/** Where the image is that the scene file at `scenePath` names. A scene from Windows may use backslashes. */
export const locateImage = (scenePath: string, named: string): string =>
  resolve(dirname(scenePath), named.replaceAll('\\', '/'))

/** How the scene file at `scenePath` names the image at `location`. */
export const nameImage = (scenePath: string, location: string): string =>
  relative(dirname(scenePath), location).replaceAll(sep, '/') || '.'
