import type { Sphere } from './types'

export const sphereLabel = (sphere: Sphere, index: number): string => sphere.name || `Sphere ${index + 1}`

/** `name` if it is free, and otherwise the same with the lowest free number: "Gold 2". */
export function freeName(name: string, taken: { has(name: string): boolean }): string {
  if (!taken.has(name)) return name
  const stem = name.replace(/ \d+$/, '')
  let number = 2
  while (taken.has(`${stem} ${number}`)) number++
  return `${stem} ${number}`
}
