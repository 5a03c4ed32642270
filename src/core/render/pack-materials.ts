import type { Color } from '../color'
import { DEFAULT_CHECKER_SIZE, DEFAULT_TINT_DISTANCE } from '../scene/defaults'
import { LIMITS } from '../scene/limits'
import type { Glass, Material } from '../scene/types'
import type { Vec3 } from '../vector'
import type { PackedScene } from './pack'

const KINDS: readonly Material['type'][] = ['lambertian', 'metal', 'glass', 'light']
const [GLASS, LIGHT] = [KINDS.indexOf('glass'), KINDS.indexOf('light')]
/** Where each field stands among a material's words, in the layout of kernel/material.ts. */
const AT = {
  color: 0,
  checkerColor: 4,
  logTint: 8,
  kind: 12,
  exactFresnel: 13,
  fuzz: 14,
  ior: 15,
  frost: 16,
  coat: 17,
  squaresPerUnit: 18,
  tintsPerUnit: 19,
} as const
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
export const logTintOf = (glass: Glass): number[] =>
  (glass.tint ?? WHITE).map((channel) => Math.log2(Math.max(DARKEST_TINT, channel)))

const wordsOf = ({ buffer, byteOffset, length }: Float32Array) => new Int32Array(buffer, byteOffset, length)

/** As the kernel reads them. Unlike objects, a million of these pass between processes in a moment. */
export function packMaterials(materials: readonly Material[]): Float32Array {
  const floats = new Float32Array(WORDS * materials.length)
  const words = wordsOf(floats)
  const setColor = (at: number, color: readonly number[]) => {
    for (let channel = 0; channel < 3; channel++) floats[at + channel] = color[channel]
  }
  materials.forEach((material, index) => {
    const at = WORDS * index
    const matte = material.type === 'lambertian' ? material : undefined
    const glass = material.type === 'glass' ? material : undefined
    setColor(at + AT.color, colorOf(material))
    setColor(at + AT.checkerColor, matte?.checkerColor ?? WHITE)
    if (glass) setColor(at + AT.logTint, logTintOf(glass))
    words[at + AT.kind] = KINDS.indexOf(material.type)
    words[at + AT.exactFresnel] = Number(glass?.fresnel === 'exact')
    floats[at + AT.fuzz] = material.type === 'metal' ? Math.min(1, material.fuzz) : 0
    floats[at + AT.ior] = glass?.ior ?? 1
    floats[at + AT.frost] = glass?.frost ?? 0
    floats[at + AT.coat] = matte?.coat ?? 0
    floats[at + AT.squaresPerUnit] = matte?.checkerColor ? 1 / (matte.checkerSize ?? DEFAULT_CHECKER_SIZE) : 0
    floats[at + AT.tintsPerUnit] = 1 / (glass?.tintDistance ?? DEFAULT_TINT_DISTANCE)
  })
  return floats
}

/** For each packed material, the sum of the channels that it emits, or -1 if it is no light. */
export function radiancesOf(materials: Float32Array): Float64Array {
  const words = wordsOf(materials)
  return new Float64Array(materials.length / WORDS).map((_, index) => {
    const color = WORDS * index + AT.color
    return words[WORDS * index + AT.kind] === LIGHT
      ? materials[color] + materials[color + 1] + materials[color + 2]
      : -1
  })
}

export function hasTintedGlass(materials: Float32Array): boolean {
  for (let at = AT.logTint; at < materials.length; at += WORDS)
    if (materials[at] !== 0 || materials[at + 1] !== 0 || materials[at + 2] !== 0) return true
  return false
}

/** The glass around a point, as kernel/medium.ts keeps it: what a path from far outside would be in. */
export function mediaAround([x, y, z]: Vec3, { spheres, assignments, materials }: PackedScene): number[] {
  const words = wordsOf(materials)
  const around: number[] = []
  for (let index = 0; index < assignments.length; index++) {
    const at = 4 * index
    const inside =
      (spheres[at] - x) ** 2 + (spheres[at + 1] - y) ** 2 + (spheres[at + 2] - z) ** 2 < spheres[at + 3] ** 2
    if (inside && words[WORDS * assignments[index] + AT.kind] === GLASS) around.push(index)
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
