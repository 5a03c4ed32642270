import type { Color } from '../color'
import { DEFAULT_CHECKER_SIZE, DEFAULT_TINT_DISTANCE } from '../scene/defaults'
import { LIMITS } from '../scene/limits'
import type { Glass, Material } from '../scene/types'
import type { Vec3 } from '../vector'
import type { PackedScene } from './pack'

const KINDS: readonly Material['type'][] = ['lambertian', 'metal', 'glass', 'light']
const WORDS = 20
const WHITE: Color = [1, 1, 1]
/** A tint of zero would leave nothing after any distance at all, and so hide the thickness. */
const DARKEST_TINT = 1e-4

/** What a material reflects or, for a light, emits. */
export function colorOf(material: Material): readonly number[] {
  if (material.type === 'glass') return WHITE
  if (material.type !== 'light') return material.color
  return material.color.map((channel) => Math.min(LIMITS.magnitude, channel * material.strength))
}

/** A tint as powers of two. */
export const logTintOf = (glass?: Glass): number[] =>
  (glass?.tint ?? WHITE).map((channel) => Math.log2(Math.max(DARKEST_TINT, channel)))

/** In the layout of kernel/material.ts. */
export function packMaterials(materials: readonly Material[]): Float32Array {
  const floats = new Float32Array(WORDS * materials.length)
  const integers = new Int32Array(floats.buffer)
  materials.forEach((material, index) => {
    const at = WORDS * index
    const matte = material.type === 'lambertian' ? material : undefined
    const glass = material.type === 'glass' ? material : undefined
    floats.set(colorOf(material), at)
    floats.set(matte?.checkerColor ?? WHITE, at + 4)
    floats.set(logTintOf(glass), at + 8)
    integers.set([KINDS.indexOf(material.type), Number(glass?.fresnel === 'exact')], at + 12)
    const fuzz = material.type === 'metal' ? Math.min(1, material.fuzz) : 0
    const squaresPerUnit = matte?.checkerColor ? 1 / (matte.checkerSize ?? DEFAULT_CHECKER_SIZE) : 0
    const tintsPerUnit = 1 / (glass?.tintDistance ?? DEFAULT_TINT_DISTANCE)
    floats.set([fuzz, glass?.ior ?? 1, glass?.frost ?? 0, matte?.coat ?? 0, squaresPerUnit, tintsPerUnit], at + 14)
  })
  return floats
}

export const isTinted = (material: Material): boolean => material.type === 'glass' && material.tint !== undefined

/** The glass around a point, as kernel/medium.ts keeps it: what a path from far outside would be in. */
export function mediaAround([x, y, z]: Vec3, { spheres, assignments, look }: PackedScene): number[] {
  const around: number[] = []
  for (let index = 0; index < assignments.length; index++) {
    const at = 4 * index
    const inside =
      (spheres[at] - x) ** 2 + (spheres[at + 1] - y) ** 2 + (spheres[at + 2] - z) ** 2 < spheres[at + 3] ** 2
    if (inside && look.materials[assignments[index]].type === 'glass') around.push(index)
  }
  const radiusOf = (index: number) => spheres[4 * index + 3]
  const media: number[] = []
  for (const index of around.sort((a, b) => Math.abs(radiusOf(b)) - Math.abs(radiusOf(a)))) {
    const entry = assignments[index] + 1
    if (radiusOf(index) > 0) media.unshift(entry)
    else if (media.includes(entry)) media.splice(media.indexOf(entry), 1)
  }
  return [...media, 0, 0, 0, 0].slice(0, 4)
}
