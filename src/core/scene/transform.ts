import { add, cross, dot, scale, subtract, type Vec3 } from '../vector'
import type { Sphere } from './types'

export type Transform = (sphere: Sphere) => Sphere

export const moving =
  (offset: Vec3): Transform =>
  (sphere) => ({ ...sphere, center: add(sphere.center, offset) })

/** Turns about a unit `axis` through `pivot`, anticlockwise as seen from the axis's tip (Rodrigues' formula). */
export function rotating(pivot: Vec3, axis: Vec3, radians: number): Transform {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)]
  return (sphere) => {
    const arm = subtract(sphere.center, pivot)
    const across = subtract(arm, scale(axis, dot(arm, axis)))
    return { ...sphere, center: add(sphere.center, add(scale(across, cos - 1), scale(cross(axis, arm), sin))) }
  }
}

export const scaling =
  (pivot: Vec3, factor: number): Transform =>
  (sphere) => ({
    ...sphere,
    center: add(pivot, scale(subtract(sphere.center, pivot), factor)),
    radius: sphere.radius * factor,
  })

/** The greatest of 1, 2 or 5 times a power of ten that is at most `size`. */
export function roundStep(size: number): number {
  const exponent = Math.floor(Math.log10(size))
  const digit = [5, 2].find((digit) => digit * 10 ** exponent <= size) ?? 1
  return Number(`${digit}e${exponent}`)
}

/** The nearest multiple of `step`, as a person would type it: 0.3 and not 0.30000000000000004. */
export const snap = (value: number, step: number): number => Number((Math.round(value / step) * step).toPrecision(15))
