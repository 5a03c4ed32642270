import { insertParts } from '../../core/scene/edits'
import { addMaterial } from '../../core/scene/materials'
import { CLAYS } from '../../core/scene/presets'
import type { Vec3 } from '../../core/vector'
import { useCurrentMaterial } from './current-material'
import { tryEdit } from './undoable'

/** Adds a sphere in the current material and selects it, as one undo step. */
export function addSphere(center: Vec3, radius: number): void {
  tryEdit('Add sphere', ({ scene: before }) => {
    const current = useCurrentMaterial.getState().id
    const clay = CLAYS[Math.max(0, before.spheres.length - 1) % CLAYS.length]
    const { scene, id } = current === undefined ? addMaterial(before, clay) : { scene: before, id: current }
    return insertParts(scene, { spheres: [{ center, radius, material: id }], materials: [] })
  })
}
