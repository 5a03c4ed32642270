import { useRef, useState } from 'react'
import { MATERIAL_PRESETS } from '../../../core/scene/presets'
import type { Material } from '../../../core/scene/types'
import { MATERIAL_MENU } from '../../actions/materials'
import { runAction } from '../../actions/registry'
import { useEditor } from '../../state/editor'
import { ActionContextMenu, SearchField, Segmented } from '../../ui'
import { MaterialGrid } from './MaterialGrid'

const SOURCES = [
  { value: 'scene', label: 'Scene' },
  { value: 'presets', label: 'Presets' },
] as const

interface MaterialBrowserProps {
  firstSource: (typeof SOURCES)[number]['value']
  markedId?: string
  onChoose: (material: Material) => void
  /** With this, the scene's materials can be managed here: they get a context menu and keys. */
  onVisit?: (material: Material) => void
}

const KEY_ACTIONS: Record<string, string | undefined> = {
  F2: 'material.rename',
  Delete: 'material.delete',
  Backspace: 'material.delete',
  Enter: 'material.apply',
}

/** The scene's materials and the presets, with a search. */
export function MaterialBrowser({ firstSource, markedId, onChoose, onVisit }: MaterialBrowserProps) {
  const inScene = useEditor((state) => state.scene.materials)
  const [source, setSource] = useState(firstSource)
  const [search, setSearch] = useState('')
  const list = useRef<HTMLDivElement>(null)
  const wanted = search.trim().toLowerCase()
  const all = source === 'scene' ? inScene : MATERIAL_PRESETS
  const materials = wanted ? all.filter(({ id, type }) => id.toLowerCase().includes(wanted) || type === wanted) : all
  const isManaged = source === 'scene' && !!onVisit
  const grid = (
    <MaterialGrid
      key={source}
      ref={list}
      label={source === 'scene' ? 'Materials in the scene' : 'Material presets'}
      materials={materials}
      markedId={source === 'scene' ? markedId : undefined}
      onChoose={onChoose}
      {...(isManaged && { onVisit, onDoubleClick: () => runAction('material.apply') })}
    />
  )
  return (
    <>
      <div className="panel-filter">
        <SearchField
          label="Search materials"
          value={search}
          onChange={setSearch}
          onLeave={() => list.current?.focus()}
        />
        <Segmented label="Source of materials" options={SOURCES} value={source} onChange={setSource} />
      </div>
      {materials.length === 0 && <p className="empty">{wanted ? 'No material matches.' : 'No materials yet.'}</p>}
      {isManaged ? (
        <ActionContextMenu actions={MATERIAL_MENU}>
          <div
            className="panel"
            onKeyDown={(event) => {
              const action = KEY_ACTIONS[event.key]
              if (!action) return
              event.preventDefault()
              runAction(action)
            }}
          >
            {grid}
          </div>
        </ActionContextMenu>
      ) : (
        grid
      )}
    </>
  )
}
