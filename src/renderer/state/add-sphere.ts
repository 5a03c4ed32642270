import { LIMITS } from '../../core/scene/limits'
import { freeName } from '../../core/scene/names'
import { CLAYS } from '../../core/scene/presets'
import type { Vec3 } from '../../core/vector'
import { useCurrentMaterial } from './current-material'
import { edit, useEditor } from './editor'
import { notify } from './notices'

/** Adds a sphere in the current material and selects it, as one undo step. */
export function addSphere(center: Vec3, radius: number): void {
  if (useEditor.getState().scene.spheres.length >= LIMITS.spheres) return notify('warning', 'The scene is full.')
  edit('Add sphere', ({ scene }) => {
    let { materials } = scene
    let material = useCurrentMaterial.getState().id
    if (material === undefined) {
      const clay = CLAYS[Math.max(0, scene.spheres.length - 1) % CLAYS.length]
      material = freeName(clay.id, new Set(materials.map(({ id }) => id)))
      materials = [...materials, { ...clay, id: material }]
    }
    const spheres = scene.spheres.concat({ center, radius, material })
    return { scene: { ...scene, materials, spheres }, selection: [spheres.length - 1] }
  })
}
