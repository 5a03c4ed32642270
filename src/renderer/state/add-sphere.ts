import { insertParts } from '../../core/scene/edits'
import { addMaterial } from '../../core/scene/materials'
import { GLAZES, WARM_LIGHT } from '../../core/scene/presets'
import type { Vec3 } from '../../core/vector'
import { useCurrentMaterial } from './current-material'
import { tryEdit } from './undoable'

/** Adds a sphere in the current material and selects it, as one undo step. */
export function addSphere(center: Vec3, radius: number): void {
  tryEdit('Add sphere', ({ scene: before }) => {
    const current = useCurrentMaterial.getState().id
    const glaze = GLAZES[Math.max(0, before.spheres.length - 1) % GLAZES.length]
    const { scene, id } = current === undefined ? addMaterial(before, glaze) : { scene: before, id: current }
    return insertParts(scene, { spheres: [{ center, radius, material: id }], materials: [] })
  })
}

/** Adds a lamp with a material of its own and selects it, as one undo step. */
export function addLight(center: Vec3, radius: number): void {
  tryEdit('Add light', ({ scene: before }) => {
    const { scene, id } = addMaterial(before, WARM_LIGHT)
    return insertParts(scene, { spheres: [{ name: id, center, radius, material: id }], materials: [] })
  })
}
