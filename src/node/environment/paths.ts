import { dirname, relative, resolve, sep } from 'node:path'

/** Where the image is that the scene file at `scenePath` names. A scene from Windows may use backslashes. */
export const locateImage = (scenePath: string, named: string): string =>
  resolve(dirname(scenePath), named.replaceAll('\\', '/'))

/** How the scene file at `scenePath` names the image at `location`. */
export const nameImage = (scenePath: string, location: string): string =>
  relative(dirname(scenePath), location).replaceAll(sep, '/') || '.'

const NAMED_PATH = /"path"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,4096}")/gu

/** The locations of the images that a scene names. It searches the text, because parsing a million spheres is slow. */
export const imagesNamedIn = (sceneText: string, scenePath: string): string[] =>
  Array.from(sceneText.matchAll(NAMED_PATH), ([, quoted]) => locateImage(scenePath, JSON.parse(quoted) as string))
