import type { Sphere } from './types'

export const sphereLabel = (sphere: Sphere, index: number): string => sphere.name || `Sphere ${index + 1}`

/** "Gold" for "Gold 2". */
export const stemOf = (name: string): string => name.replace(/ \d+$/, '')

/** Hands out names that are not yet taken: the one asked for, or else the same with the lowest free number. */
export function nameGiver(names: Iterable<string>, isInUse?: (name: string) => boolean): (wanted: string) => string {
  const taken = new Set(names)
  const lastNumbers = new Map<string, number>()
  return (wanted) => {
    let name = wanted
    while (taken.has(name) || isInUse?.(name)) {
      const stem = stemOf(wanted)
      const number = (lastNumbers.get(stem) ?? 1) + 1
      lastNumbers.set(stem, number)
      name = `${stem} ${number}`
    }
    taken.add(name)
    return name
  }
}
