import { Eye, EyeOff, Lock, LockOpen } from 'lucide-react'
import { type ComponentProps, type DragEvent, memo, useState } from 'react'
import { renameSpheres, setFlag } from '../../../core/scene/edits'
import { sphereLabel } from '../../../core/scene/names'
import { withOwnColor } from '../../../core/scene/own-color'
import type { Material, Sphere } from '../../../core/scene/types'
import { edit } from '../../state/editor'
import { dropMaterial, MATERIAL_DRAG_TYPE } from '../../state/materials'
import { useShell } from '../../state/shell'
import { Button, TextField } from '../../ui'
import { materialTint } from '../materials/material-tint'

const FLAGS = [
  { flag: 'locked', label: 'Lock', on: Lock, off: LockOpen },
  { flag: 'hidden', label: 'Hide', on: EyeOff, off: Eye },
] as const

interface Entry {
  sphere: Sphere
  sphereId: number
  index: number
  material: Material
  isRenaming: boolean
}

const stop = (event: { stopPropagation(): void }) => event.stopPropagation()

function NameInput({ label, index }: { label: string; index: number }) {
  return (
    <TextField
      label="New name"
      autoFocus
      value={label}
      onCommit={(name) => edit('Rename', ({ scene }) => ({ scene: renameSpheres(scene, [index], name) }))}
      onBlur={() => useShell.setState({ renaming: undefined })}
      onClick={stop}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Enter' && key !== 'Escape') return
        const list = currentTarget.closest<HTMLElement>('[role=grid]')
        useShell.setState({ renaming: undefined })
        // Once the field has gone, since leaving it would commit what Escape takes back.
        requestAnimationFrame(() => list?.focus())
      }}
    />
  )
}

/** Apart from the row, so that a change of selection does not render them again. */
const Cells = memo(function Cells({ sphere, sphereId, index, material, isRenaming }: Entry) {
  const label = sphereLabel(sphere, sphereId)
  const background = materialTint(withOwnColor(material, sphere.color))
  return (
    <>
      <div role="gridcell" className="outliner-name" onDoubleClick={() => useShell.setState({ renaming: sphereId })}>
        <span className="outliner-dot" title={material.id} style={{ background }} />
        {isRenaming ? <NameInput label={label} index={index} /> : <span className="truncate">{label}</span>}
      </div>
      <div role="gridcell" className="outliner-flags" onClick={stop}>
        {FLAGS.map(({ flag, label: name, on, off }) => (
          <Button
            key={flag}
            variant="ghost"
            className="icon-only"
            tabIndex={-1}
            title={name}
            aria-label={name}
            aria-pressed={!!sphere[flag]}
            icon={sphere[flag] ? on : off}
            onClick={() => edit(name, ({ scene }) => ({ scene: setFlag(scene, [index], flag, !sphere[flag]) }))}
          />
        ))}
      </div>
    </>
  )
})

export function OutlinerRow({ sphere, sphereId, index, material, isRenaming, ...rest }: Entry & ComponentProps<'div'>) {
  const [isDropTarget, setDropTarget] = useState(false)
  const onMaterialDrag = (handle: (data: DataTransfer) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes(MATERIAL_DRAG_TYPE)) return
    event.preventDefault()
    setDropTarget(event.type === 'dragover')
    handle(event.dataTransfer)
  }
  return (
    <div
      role="row"
      className="outliner-row"
      aria-label={sphereLabel(sphere, sphereId)}
      data-hidden={sphere.hidden || undefined}
      data-drop-target={isDropTarget || undefined}
      onDragOver={onMaterialDrag((data) => (data.dropEffect = 'copy'))}
      onDragLeave={() => setDropTarget(false)}
      onDrop={onMaterialDrag((data) => dropMaterial(data, index))}
      {...rest}
    >
      <Cells {...{ sphere, sphereId, index, material, isRenaming }} />
    </div>
  )
}
