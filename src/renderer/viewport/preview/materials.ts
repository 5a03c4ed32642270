import type { Color } from '../../../core/color'
import { colorOf, logTintOf } from '../../../core/render/pack-materials'
import { DEFAULT_CHECKER_SIZE, DEFAULT_TINT_DISTANCE } from '../../../core/scene/defaults'
import type { Glass, Material } from '../../../core/scene/types'
import { add, scale } from '../../../core/vector'

/** The shaders know these by the same names. */
export const KINDS = { LAMBERTIAN: 0, METAL: 1, GLASS: 2, LIGHT: 3 } as const

export const NUMBERS_PER_MATERIAL = 12

const BLACK: Color = [0, 0, 0]
const eachChannel = (color: readonly number[], change: (channel: number) => number): Color => [
  change(color[0]),
  change(color[1]),
  change(color[2]),
]

/** What is left of white light after a length of 1 inside, as a power of two. */
const absorptionOf = (glass: Glass): Color =>
  eachChannel(logTintOf(glass), (power) => power / (glass.tintDistance ?? DEFAULT_TINT_DISTANCE))

export const radianceOf = (material: Material): Color =>
  eachChannel(colorOf(material), (value) => Math.min(value, 1e20))

/**
 * Three entries for shade.frag, with lengths in `unit`s: the colour and the kind; the blur, the index of refraction,
 * the strength of the polish and whether Fresnel is exact; the checker's colour and frequency, or the absorption.
 */
export function packMaterial(material: Material, unit: number, numbers: Float32Array, at: number): void {
  switch (material.type) {
    case 'lambertian': {
      const { color, coat = 0, checkerColor, checkerSize = DEFAULT_CHECKER_SIZE } = material
      put(numbers, at, color, KINDS.LAMBERTIAN)
      put(numbers, at + 4, [0, 1.5, coat], 0)
      return put(numbers, at + 8, checkerColor ?? color, checkerColor ? unit / checkerSize : 0)
    }
    case 'metal':
      return numbers.set([...material.color, KINDS.METAL, Math.min(1, material.fuzz), 1, 0, 0, ...BLACK, 0], at)
    case 'glass': {
      const { frost = 0, ior, fresnel } = material
      const finish = [Math.min(1, 2 * frost ** 2), ior, 1, Number(fresnel === 'exact')]
      return numbers.set([1, 1, 1, KINDS.GLASS, ...finish, ...scale(absorptionOf(material), unit), 0], at)
    }
    case 'light':
      return numbers.set([...radianceOf(material), KINDS.LIGHT, 0, 1, 0, 0, ...BLACK, 0], at)
  }
}

/** Quicker than `set`, for the plain colours of which imported data may have a million. */
function put(numbers: Float32Array, at: number, three: Color, fourth: number): void {
  for (let lane = 0; lane < 3; lane++) numbers[at + lane] = three[lane]
  numbers[at + 3] = fourth
}

/** Roughly the share of light that a surface sends on. */
export function albedoOf(material: Material): Color {
  if (material.type === 'glass') return [0.6, 0.6, 0.6]
  if (material.type === 'light') return BLACK
  const other = material.type === 'lambertian' && material.checkerColor
  return other ? scale(add(material.color, other), 0.5) : material.color
}

/** The share of light that gets through a sphere, whose material is `thickness` deep along a diameter. */
export const clearnessOf = (material: Material, thickness: number): Color =>
  material.type === 'glass' ? eachChannel(absorptionOf(material), (power) => 2 ** (0.8 * thickness * power)) : BLACK

/** The share of light that a sphere takes from what it covers. An opaque one gives some back from its shaded side. */
export function shadowOf(material: Material, clearness: Color): Color {
  if (material.type === 'light') return BLACK
  if (material.type === 'glass') return eachChannel(clearness, (share) => 1 - 0.85 * share)
  return eachChannel(albedoOf(material), (share) => 1 - 0.45 * share)
}
