import { Ellipsis, X } from 'lucide-react'
import type { Material } from '../../../core/scene/types'
import { MATERIAL_MENU } from '../../actions/materials'
import { setCurrentMaterial, useCurrentMaterial } from '../../state/current-material'
import { useEditor } from '../../state/editor'
import { applyMaterial, pickMaterial } from '../../state/materials'
import { ActionButton, ActionMenu, IconButton } from '../../ui'
import { MaterialBrowser } from './MaterialBrowser'

/** A material of the scene's is picked. A preset goes onto the selection, or with none joins the scene and is picked. */
function choose(material: Material): void {
  const { scene, selection } = useEditor.getState()
  if (scene.materials.includes(material)) return pickMaterial(material.id)
  const id = applyMaterial(material, selection)
  if (selection.length === 0) pickMaterial(id)
}

export function MaterialsPane() {
  const count = useEditor((state) => state.scene.materials.length)
  const currentId = useCurrentMaterial((state) => state.id)
  return (
    <section className="panel" aria-label="Materials">
      <div className="panel-head">
        <h2>Materials</h2>
        <span className="muted spacer">{count.toLocaleString('en-US')}</span>
        <ActionButton action="material.new" />
        <ActionMenu actions={MATERIAL_MENU}>
          <IconButton icon={Ellipsis} label="Material commands" />
        </ActionMenu>
      </div>
      <MaterialBrowser
        firstSource="scene"
        markedId={currentId}
        onChoose={choose}
        onVisit={({ id }) => pickMaterial(id)}
      />
      {currentId !== undefined && (
        <div className="panel-foot">
          <span className="hint truncate spacer">New spheres get {currentId}</span>
          <IconButton
            icon={X}
            label="Give new spheres their own materials"
            onClick={() => setCurrentMaterial(undefined)}
          />
        </div>
      )}
    </section>
  )
}
