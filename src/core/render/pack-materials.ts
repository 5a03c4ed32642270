import { finderOf } from '../scene/material-lookup'
import type { Material, Sphere } from '../scene/types'
import type { Vec3 } from '../vector'
import { packRecords } from './layout'
import { emissionOf, KINDS, logTintOf, MATERIAL_LAYOUT } from './layouts'

export interface PackedObjects {
  /** x, y, z and radius of each visible sphere. */
  readonly spheres: Float64Array
  /** Each visible sphere's index among the materials. */
  readonly assignments: Uint32Array
  /** Records in MATERIAL_LAYOUT: the scene's materials, and then a copy for each colour that spheres give one. */
  readonly materials: Float32Array
}

const [GLASS, LIGHT] = [KINDS.indexOf('glass'), KINDS.indexOf('light')]
const WORDS = MATERIAL_LAYOUT.bytes / 4
const [COLOR, LOG_TINT, KIND] = ['color', 'logTint', 'kind'].map((name) => MATERIAL_LAYOUT.slots[name].offset / 4)

const wordsOf = ({ buffer, byteOffset, length }: Float32Array) => new Int32Array(buffer, byteOffset, length)

/** Whether each material has the index and the type that it had, so that assignments to them still hold. */
export const keepIndices = (materials: readonly Material[], before?: readonly Material[]): boolean =>
  materials.length === before?.length &&
  materials.every(({ id, type }, at) => id === before[at].id && type === before[at].type)

/** `colored` are spheres with a colour of their own. Theirs are the records of `withOwnColor`, made with no objects. */
export function packMaterials(materials: readonly Material[], colored: readonly Sphere[]): Float32Array {
  const floats = new Float32Array(packRecords(MATERIAL_LAYOUT, materials, materials.length + colored.length))
  const find = finderOf(materials)
  colored.forEach((sphere, nth) => {
    const index = find(sphere.material)
    const material = materials[index]
    const at = WORDS * (materials.length + nth)
    floats.copyWithin(at, WORDS * index, WORDS * (index + 1))
    for (let lane = 0; lane < 3; lane++) {
      const channel = sphere.color![lane]
      if (material.type === 'light') floats[at + COLOR + lane] = emissionOf(channel, material)
      else if (material.type === 'glass') floats[at + LOG_TINT + lane] = logTintOf(Math.min(1, channel))
      else floats[at + COLOR + lane] = Math.min(1, channel)
    }
  })
  return floats
}

/** For each packed material, the sum of the channels that it emits, or -1 if it is no light. */
export function radiancesOf(materials: Float32Array): Float64Array {
  const words = wordsOf(materials)
  return new Float64Array(materials.length / WORDS).map((_, index) => {
    const color = WORDS * index + COLOR
    return words[WORDS * index + KIND] === LIGHT ? materials[color] + materials[color + 1] + materials[color + 2] : -1
  })
}

export function hasTintedGlass(materials: Float32Array): boolean {
  for (let at = LOG_TINT; at < materials.length; at += WORDS)
    if (materials[at] !== 0 || materials[at + 1] !== 0 || materials[at + 2] !== 0) return true
  return false
}

/** The glass around a point, as kernel/medium.ts keeps it: what a path from far outside would be in. */
export function mediaAround([x, y, z]: Vec3, { spheres, assignments, materials }: PackedObjects): number[] {
  const words = wordsOf(materials)
  const around: number[] = []
  for (let index = 0; index < assignments.length; index++) {
    const at = 4 * index
    const inside =
      (spheres[at] - x) ** 2 + (spheres[at + 1] - y) ** 2 + (spheres[at + 2] - z) ** 2 < spheres[at + 3] ** 2
    if (inside && words[WORDS * assignments[index] + KIND] === GLASS) around.push(index)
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
