import type { Patch } from 'immer'
import type { Scene } from './types'

/** The patches that make `after` from `before`. */
export const patchesBetween = (before: Scene, after: Scene): Patch[] =>
  ([...new Set([...Object.keys(before), ...Object.keys(after)])] as (keyof Scene)[])
    .filter((key) => before[key] !== after[key])
    .map((key) => (key in after ? { op: 'replace', path: [key], value: after[key] } : { op: 'remove', path: [key] }))

export function applyScenePatches(scene: Scene, patches: readonly Patch[]): Scene {
  const next: Record<string, unknown> = { ...scene }
  for (const { op, path, value } of patches) {
    if (op === 'remove') delete next[path[0]]
    else next[path[0]] = value
  }
  return next as unknown as Scene
}
