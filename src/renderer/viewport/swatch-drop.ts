import { raycast } from '../../core/scene/surface'
import { transformSpheres } from '../../core/scene/transform'
import { edit, useEditor } from '../state/editor'
import type { Stage } from './stage'

const MATERIAL_TYPE = 'application/x-orbray-material'

/** A swatch dropped on a sphere paints it, and the rest of the selection if it is selected. Locks guard only places. */
export function connectSwatchDrop(stage: Stage, signal: AbortSignal): void {
  const { host } = stage
  const { getState } = useEditor
  const targetOf = (event: DragEvent) =>
    event.dataTransfer?.types.includes(MATERIAL_TYPE)
      ? raycast(getState().scene.spheres, stage.view.rayThrough(stage.pointOf(event)))?.index
      : undefined

  function onDragOver(event: DragEvent): void {
    const index = targetOf(event)
    if (index !== undefined) event.preventDefault()
    stage.showFeedback(index === undefined ? {} : { hovered: getState().scene.spheres[index] })
  }

  function onDrop(event: DragEvent): void {
    const index = targetOf(event)
    const material = event.dataTransfer?.getData(MATERIAL_TYPE)
    const { scene, selection } = getState()
    if (index === undefined || !scene.materials.some(({ id }) => id === material)) return
    event.preventDefault()
    const indices = selection.includes(index) ? selection : [index]
    edit('Assign material', () => ({
      scene: transformSpheres(scene, indices, (sphere) => ({ ...sphere, material: material! })),
    }))
  }

  host.addEventListener('dragenter', onDragOver, { signal })
  host.addEventListener('dragover', onDragOver, { signal })
  host.addEventListener('dragleave', () => stage.showFeedback({}), { signal })
  host.addEventListener('drop', onDrop, { signal })
}
