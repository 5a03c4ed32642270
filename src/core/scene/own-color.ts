import type { Color } from '../color'
import { shellsOf } from './cavities'
import { MATERIAL_TYPES } from './material-fields'
import { materialOf } from './material-lookup'
import type { Material, Scene, Sphere } from './types'

/** The colour that a sphere's own would replace. */
export const mainColorOf = (material: Material): Color =>
  material.type === 'glass' ? (material.tint ?? [1, 1, 1]) : material.color

/** A material as it looks on a sphere with this `color`. Only a light's channels may exceed 1. */
export function withOwnColor(material: Material, color: Color | undefined): Material {
  if (!color) return material
  const fitted = material.type === 'light' ? color : color.map((channel) => Math.min(1, channel))
  return { ...material, [MATERIAL_TYPES[material.type].colorKey]: fitted }
}

/** The sphere whose `color` holds at `index`. A hollow glass is one body, so its inner wall goes by its shell. */
export function colorGiverAt(scene: Scene, index: number): Sphere {
  const sphere = scene.spheres[index]
  if (sphere.radius > 0 || materialOf(scene, sphere).type !== 'glass') return sphere
  const shell = scene.spheres[shellsOf(scene).get(index) ?? index]
  return shell.material === sphere.material ? shell : sphere
}
