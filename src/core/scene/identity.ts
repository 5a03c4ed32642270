import type { Sphere } from './types'

/** Who each sphere is while a document is open. It lies beside the scene, so no file or message can hold it. */
export interface Identities {
  /** One for each sphere. It is also the number in the sphere's default name. */
  readonly ids: readonly number[]
  readonly lastId: number
}

export const identify = (spheres: readonly Sphere[]): Identities => ({
  ids: spheres.map((_, index) => index + 1),
  lastId: spheres.length,
})

/**
 * Follows spheres through an edit, which changes them in place, or adds some, or removes some. Any other list is
 * numbered as if it had been opened, and has no selection.
 */
export function followSpheres(
  before: readonly Sphere[],
  after: readonly Sphere[],
  known: { readonly identities: Identities; readonly selection: readonly number[] },
): typeof known {
  if (before.length === after.length) return known
  const newIndices = new Int32Array(before.length).fill(-1)
  let { lastId } = known.identities
  let [old, kept] = [0, 0]
  const ids = after.map((sphere, index) => {
    while (after.length < before.length && old < before.length && before[old] !== sphere) old++
    if (old === before.length || before[old] !== sphere) return ++lastId
    newIndices[old] = index
    kept++
    return known.identities.ids[old++]
  })
  if (kept < Math.min(before.length, after.length)) return { identities: identify(after), selection: [] }
  const selection = known.selection.map((index) => newIndices[index]).filter((index) => index >= 0)
  return { identities: { ids, lastId }, selection }
}
