import { check } from '../project/parse'
import { sceneSchema } from '../project/schema'
import type { Scene } from './types'

export type SettingsName = Exclude<keyof Scene, 'materials' | 'spheres'>

/** Replaces the camera, the sky or the render settings. Throws an `InputError` for what a file may not hold. */
export function setSettings<Name extends SettingsName>(scene: Scene, name: Name, settings: Scene[Name]): Scene {
  if (JSON.stringify(settings) === JSON.stringify(scene[name])) return scene
  check<unknown>(sceneSchema.shape[name], settings, [name])
  return { ...scene, [name]: settings }
}

/** Half the height of a full-frame sensor, in millimetres. */
const HALF_SENSOR = 12

export const focalLengthOf = (verticalFov: number): number => HALF_SENSOR / Math.tan((verticalFov * Math.PI) / 360)

export const verticalFovOf = (focalLength: number): number => (Math.atan(HALF_SENSOR / focalLength) * 360) / Math.PI
