import type { Color } from '../../../core/color'
import type { Material } from '../../../core/scene/types'

/** The shaders know these by the same names. */
export const KINDS = { LAMBERTIAN: 0, METAL: 1, GLASS: 2 } as const

export const NUMBERS_PER_MATERIAL = 8

/** Two entries for shade.frag: the colour and the kind, then the fuzz and the index of refraction. */
export function packMaterial(material: Material): number[] {
  switch (material.type) {
    case 'lambertian':
    case 'light':
      return [...material.color, KINDS.LAMBERTIAN, 0, 1]
    case 'metal':
      return [...material.color, KINDS.METAL, Math.min(1, material.fuzz), 1]
    case 'glass':
      return [1, 1, 1, KINDS.GLASS, 0, material.ior]
  }
}

/** Roughly the share of light that a surface sends on. */
export const albedoOf = (material: Material): Color => (material.type === 'glass' ? [0.6, 0.6, 0.6] : material.color)

/** The share of light that a sphere takes from what it covers. An opaque one gives some back from its shaded side. */
export function shadowOf(material: Material): Color {
  if (material.type === 'glass') return [0.15, 0.15, 0.15]
  const [red, green, blue] = material.color
  return [1 - 0.3 * red, 1 - 0.3 * green, 1 - 0.3 * blue]
}
