import type { Scene } from '../scene/types'
import {
  cameraSchema,
  finishSchema,
  materialSchemas,
  renderSchema,
  sceneSchema,
  skySchemas,
  sphereSchema,
} from './schema'

const MOST_WARNINGS = 20

/** One warning for each field that Orbray does not know, at the first place where it stands. */
export function describeUnknownFields(scene: Scene): string[] {
  const warnings = new Map<string, string>()
  const inspect = (value: object, { shape }: { shape: object }, section: string, index?: number) => {
    for (const key in value) {
      if (Object.hasOwn(shape, key) || warnings.size >= MOST_WARNINGS || warnings.has(`${section}.${key}`)) continue
      const place = index === undefined ? section : `${section}[${index}]`
      const name = JSON.stringify(key.slice(0, 60))
      warnings.set(`${section}.${key}`, `${place && `${place}: `}unknown field ${name} is kept, but has no effect`)
    }
  }
  inspect(scene, sceneSchema, '')
  inspect(scene.camera, cameraSchema, 'camera')
  inspect(scene.sky, skySchemas[scene.sky.type], 'sky')
  inspect(scene.render, renderSchema, 'render')
  inspect(scene.finish, finishSchema, 'finish')
  scene.materials.forEach((material, index) => inspect(material, materialSchemas[material.type], 'materials', index))
  scene.spheres.forEach((sphere, index) => inspect(sphere, sphereSchema, 'spheres', index))
  return [...warnings.values()]
}
