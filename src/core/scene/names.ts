import { TextList } from '../hash-index'
import type { Sphere } from './types'

export const sphereLabel = (sphere: Sphere, index: number): string => sphere.name || `Sphere ${index + 1}`

/** "Gold" for "Gold 2". */
export const stemOf = (name: string): string => name.replace(/ \d+$/, '')

/** Hands out names that are not yet taken: the one asked for, or else the same with the lowest free number. */
export function nameGiver(names: Iterable<string>, isInUse?: (name: string) => boolean): (wanted: string) => string {
  const taken = new TextList()
  for (const name of names) taken.add(name)
  const take = (name: string) => !isInUse?.(name) && taken.add(name)
  const lastNumbers = new Map<string, number>()
  return (wanted) => {
    if (take(wanted)) return wanted
    const stem = stemOf(wanted)
    for (let number = (lastNumbers.get(stem) ?? 1) + 1; ; number++) {
      const name = `${stem} ${number}`
      if (!take(name)) continue
      lastNumbers.set(stem, number)
      return name
    }
  }
}
