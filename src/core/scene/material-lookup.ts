import type { Material, Scene, Sphere } from './types'

// Imported data can give each of a million spheres a material of its own. A `Map` of that many ids takes a second to
// fill, and the outliner, the preview and the tracers would each fill one after every edit.

/** The index of the first material with an id, or -1. */
export type MaterialFinder = (id: string) => number

/** Differs between runs, so that no file can be made to collide. */
const SEED = Math.floor(Math.random() * 2 ** 31)

/** FNV-1a, stirred so that the high bits depend on all the others. */
function hashOf(text: string): number {
  let hash = SEED
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1)
}

function makeFinder(materials: readonly Material[]): MaterialFinder {
  // A table with open addressing, at most half full. A slot is an id's hash, and its index plus one.
  const shift = Math.clz32(2 * materials.length + 1)
  const last = -1 >>> shift
  const slots = new Int32Array(2 * (last + 1))
  function placeOf(id: string, hash: number): number {
    for (let slot = hash >>> shift; ; slot = (slot + 1) & last) {
      const entry = slots[2 * slot + 1]
      if (entry === 0 || (slots[2 * slot] === hash && materials[entry - 1].id === id)) return 2 * slot
    }
  }
  for (let index = 0; index < materials.length; index++) {
    const hash = hashOf(materials[index].id)
    const place = placeOf(materials[index].id, hash)
    slots[place] = hash
    slots[place + 1] ||= index + 1
  }
  return (id) => slots[placeOf(id, hashOf(id)) + 1] - 1
}

const finders = new WeakMap<readonly Material[], MaterialFinder>()

export function finderOf(materials: readonly Material[]): MaterialFinder {
  if (!finders.has(materials)) finders.set(materials, makeFinder(materials))
  return finders.get(materials)!
}

/** For a walk through spheres. Where each has a material of its own, those mostly come in order and need no search. */
export function runningFinder(materials: readonly Material[]): MaterialFinder {
  let next = 0
  let find: MaterialFinder | undefined
  return (id) => {
    if (next < materials.length && materials[next].id === id) return next++
    return (find ??= finderOf(materials))(id)
  }
}

export const materialOf = ({ materials }: Pick<Scene, 'materials'>, { material }: Sphere): Material =>
  materials[finderOf(materials)(material)]

/** In the order of `materials`. */
export const materialsNamed = (materials: readonly Material[], ids: ReadonlySet<string>): Material[] =>
  Array.from(Int32Array.from(ids, finderOf(materials)).sort(), (index) => materials[index])

const usages = new WeakMap<readonly Sphere[], { materials: readonly Material[]; counts: Uint32Array }>()

/** How many spheres use each material, by its index. */
export function usageOf({ spheres, materials }: Pick<Scene, 'spheres' | 'materials'>): Uint32Array {
  const known = usages.get(spheres)
  const counts = known && haveSameIds(known.materials, materials) ? known.counts : countUses(spheres, materials)
  usages.set(spheres, { materials, counts })
  return counts
}

function countUses(spheres: readonly Sphere[], materials: readonly Material[]): Uint32Array {
  const counts = new Uint32Array(materials.length)
  const find = runningFinder(materials)
  for (let index = 0; index < spheres.length; index++) counts[find(spheres[index].material)]++
  return counts
}

export const countUsers = (parts: Pick<Scene, 'spheres' | 'materials'>, id: string): number =>
  usageOf(parts)[finderOf(parts.materials)(id)] ?? 0

export const haveSameIds = (some: readonly Material[], others: readonly Material[] | undefined): boolean =>
  some === others ||
  (some.length === others?.length &&
    some.every((material, index) => material === others[index] || material.id === others[index].id))
