import { checkRoomFor, fitRadius } from './bounds'
import type { Scene, Sphere } from './types'

// A hollow sphere is two: the shell, and straight after it a concentric cavity with a negative radius.

export function hasCavity(spheres: readonly Sphere[], index: number): boolean {
  if (index + 1 >= spheres.length || spheres[index + 1].radius > 0) return false
  const [shell, cavity] = [spheres[index], spheres[index + 1]]
  return -cavity.radius < shell.radius && cavity.center.every((coordinate, axis) => coordinate === shell.center[axis])
}

/** One flag for each sphere: 1 for those at `indices` and for their cavities. */
export function markWithCavities(spheres: readonly Sphere[], indices: readonly number[]): Uint8Array {
  const marks = new Uint8Array(spheres.length)
  for (let nth = 0; nth < indices.length; nth++) marks[indices[nth]] = 1
  for (let index = spheres.length - 1; index > 0; index--) {
    if (marks[index - 1] && !marks[index] && hasCavity(spheres, index - 1)) marks[index] = 1
  }
  return marks
}

/** After an edit that changed shells in place, makes each cavity that it left alone follow its shell. */
export function carryCavities(before: readonly Sphere[], after: readonly Sphere[]): readonly Sphere[] {
  if (before === after || before.length !== after.length) return after
  let carried: Sphere[] | undefined
  for (let index = 0; index < before.length - 1; index++) {
    if (after[index] === before[index] || after[index + 1] !== before[index + 1] || !hasCavity(before, index)) continue
    const [old, shell, cavity] = [before[index], after[index], before[index + 1]]
    carried ??= after.slice()
    carried[index + 1] = {
      ...cavity,
      center: shell.center,
      radius: fitRadius(cavity.radius * Math.abs(shell.radius / old.radius)),
      material: cavity.material === old.material ? shell.material : cavity.material,
      ...(shell.hidden !== old.hidden && { hidden: shell.hidden }),
      ...(shell.locked !== old.locked && { locked: shell.locked }),
    }
  }
  return carried ?? after
}

const CAVITY_SHARE = 0.9

/** Makes a test of whether the sphere at an index is solid glass. */
export function hollowable({ materials, spheres }: Scene): (index: number) => boolean {
  const glasses = new Set(materials.filter(({ type }) => type === 'glass').map(({ id }) => id))
  return (index) => spheres[index].radius > 0 && glasses.has(spheres[index].material) && !hasCavity(spheres, index)
}

export function makeHollow(scene: Scene, indices: readonly number[]): { scene: Scene; selection: number[] } {
  const chosen = new Set(indices.filter(hollowable(scene)))
  checkRoomFor(scene, chosen.size)
  const spheres: Sphere[] = []
  const selection: number[] = []
  scene.spheres.forEach((sphere, index) => {
    spheres.push(sphere)
    if (!chosen.has(index)) return
    selection.push(spheres.length - 1)
    const name = sphere.name ? `${sphere.name} cavity` : 'Cavity'
    spheres.push({ ...sphere, name, radius: fitRadius(-CAVITY_SHARE * sphere.radius) })
  })
  return { scene: { ...scene, spheres }, selection }
}
