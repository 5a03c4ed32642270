import { HashIndex, hashOfText } from '../hash-index'
import { forEachIndex, runAtOnce, type Steps } from '../steps'
import type { Material, Scene, Sphere } from './types'

// Imported data can give each of a million spheres a material of its own, so what is found out about a list is kept
// with it, and serves the panels, the preview and the tracers alike.

/** The index of the first material with an id, or -1. */
export type MaterialFinder = (id: string) => number

const finders = new WeakMap<readonly Material[], MaterialFinder>()

/** Undo keeps every list alive, so of those longer than this, only the latest few keep their index. */
const LONG_LIST = 1000
const MOST_LONG_INDEXES = 3
const latestLong: WeakRef<readonly Material[]>[] = []

function remember(materials: readonly Material[], find: MaterialFinder): void {
  if (materials.length > LONG_LIST && latestLong.unshift(new WeakRef(materials)) > MOST_LONG_INDEXES)
    finders.delete(latestLong.pop()!.deref() ?? [])
  finders.set(materials, find)
}

/** Does ahead of time, and in steps, what the first `finderOf` these materials would do at once. */
export function* indexMaterials(materials: readonly Material[]): Steps<void> {
  const ids = new HashIndex(hashOfText, (index, id: string) => materials[index].id === id, materials.length)
  yield* forEachIndex(materials.length, (index) => ids.claim(materials[index].id, index))
  remember(materials, (id) => ids.indexOf(id))
}

export function finderOf(materials: readonly Material[]): MaterialFinder {
  if (!finders.has(materials)) {
    // Most edits change a material's look, and no id.
    const before = latestLong.at(0)?.deref()
    const find = before && haveSameIds(materials, before) && finders.get(before)
    if (find) remember(materials, find)
    else runAtOnce(indexMaterials(materials))
  }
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

export const materialCalled = ({ materials }: Pick<Scene, 'materials'>, id: string): Material | undefined =>
  materials[finderOf(materials)(id)]

export const materialOf = (scene: Pick<Scene, 'materials'>, { material }: Sphere): Material =>
  materialCalled(scene, material)!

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
