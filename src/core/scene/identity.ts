import type { Sphere } from './types'

/** Who each sphere is while a document is open. It lies beside the scene, so no file or message can hold it. */
export interface Identities {
  /** One for each sphere. It is also the number in the sphere's default name. */
  readonly ids: readonly number[]
  readonly lastId: number
}

export function identify({ length }: readonly Sphere[]): Identities {
  const ids = Array<number>(length)
  for (let index = 0; index < length; index++) ids[index] = index + 1
  return { ids, lastId: length }
}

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
  const { ids: oldIds, lastId: oldLastId } = known.identities
  const ids = Array<number>(after.length)
  const newIndices = new Int32Array(before.length).fill(-1)
  let lastId = oldLastId
  for (let old = 0, index = 0; index < after.length; index++) {
    while (after.length < before.length && old < before.length && before[old] !== after[index]) old++
    if (old < before.length && before[old] === after[index]) {
      newIndices[old] = index
      ids[index] = oldIds[old++]
    } else ids[index] = ++lastId
  }
  const isUnrelated = lastId - oldLastId > Math.max(0, after.length - before.length)
  if (isUnrelated) return { identities: identify(after), selection: [] }
  const selection = known.selection.map((index) => newIndices[index]).filter((index) => index >= 0)
  return { identities: { ids, lastId }, selection }
}
