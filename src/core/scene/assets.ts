// The files that a scene names. In the app, and in what the app stores, a scene names each by its absolute location,
// which no Save As or undo can put wrong. Only a scene file holds a relative path.
import * as z from 'zod/mini'
import type { Scene } from './types'

/** A file as it was when something was made from it. The hash is its SHA-256. */
export const assetsSchema = z.array(
  z.object({ location: z.string(), hash: z.string().check(z.regex(/^[\da-f]{64}$/)) }),
)
export type Asset = z.infer<typeof assetsSchema>[number]

/** From the path by which a scene names an image, to the one by which it is to name it. */
export type Relocations = ReadonlyMap<string, string>

export const imagesOf = ({ sky }: Pick<Scene, 'sky'>): string[] => (sky.type === 'image' ? [sky.path] : [])

export function relocate(scene: Scene, images: Relocations): Scene {
  const { sky } = scene
  return sky.type === 'image' ? { ...scene, sky: { ...sky, path: images.get(sky.path) ?? sky.path } } : scene
}

export const relocationsBy = async (paths: string[], move: (path: string) => Promise<string>): Promise<Relocations> =>
  new Map(await Promise.all(paths.map(async (path) => [path, await move(path)] as const)))
