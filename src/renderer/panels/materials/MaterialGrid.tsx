import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type RefObject, useEffect, useId, useState } from 'react'
import type { Material } from '../../../core/scene/types'
import { startMaterialDrag } from '../../state/materials'
import { positionAfterKey } from '../list-keys'
import { Swatch } from '../../tracing/Swatch'

const TILE = { width: 64, height: 76, swatch: 48 }

interface MaterialGridProps {
  ref: RefObject<HTMLDivElement | null>
  label: string
  materials: readonly Material[]
  markedId?: string
  /** A click, Enter or Space. */
  onChoose: (material: Material) => void
  /** An arrow key or a right click. */
  onVisit?: (material: Material) => void
  onDoubleClick?: () => void
}

/** Swatches that can be dragged. Only those in sight exist, so only those are traced. */
export function MaterialGrid({ ref, label, materials, markedId, onChoose, onVisit, onDoubleClick }: MaterialGridProps) {
  const id = useId()
  const [columns, setColumns] = useState(3)
  const [visited, setVisited] = useState(0)
  const marked = materials.findIndex((material) => material.id === markedId)
  const cursor = onVisit && marked >= 0 ? marked : Math.min(visited, materials.length - 1)
  const rows = useVirtualizer({
    count: Math.ceil(materials.length / columns),
    getScrollElement: () => ref.current,
    estimateSize: () => TILE.height,
  })

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setColumns(Math.max(2, Math.floor(contentRect.width / TILE.width))),
    )
    observer.observe(ref.current!)
    return () => observer.disconnect()
  }, [ref])

  const cursorRow = Math.floor(cursor / columns)
  useEffect(() => {
    if (cursorRow >= 0) rows.scrollToIndex(cursorRow)
  }, [rows, cursorRow])

  function visit(position: number) {
    setVisited(position)
    onVisit?.(materials[position])
  }

  function navigate(event: KeyboardEvent) {
    const next = positionAfterKey(event.key, cursor, materials.length, columns)
    if (next !== undefined) visit(next)
    else if ((event.key === 'Enter' || event.key === ' ') && cursor >= 0) onChoose(materials[cursor])
    else return
    event.preventDefault()
  }

  const shown = rows.getVirtualItems()
  const tile = (material: Material, position: number) => (
    <div
      key={material.id}
      id={`${id}-${position}`}
      role="option"
      className="material-tile"
      title={material.id}
      aria-selected={position === marked}
      aria-posinset={position + 1}
      aria-setsize={materials.length}
      data-cursor={position === cursor || undefined}
      draggable
      onDragStart={(event) => startMaterialDrag(event.dataTransfer, material)}
      onClick={() => {
        setVisited(position)
        onChoose(material)
      }}
      onDoubleClick={onDoubleClick}
      onContextMenu={() => visit(position)}
    >
      <span className="swatch-frame" aria-hidden>
        <Swatch material={material} size={TILE.swatch} />
      </span>
      <span className="truncate">{material.id}</span>
    </div>
  )
  const first = (shown.at(0)?.index ?? 0) * columns
  return (
    <div
      ref={ref}
      className="panel-scroll material-grid"
      role="listbox"
      aria-label={label}
      tabIndex={0}
      aria-activedescendant={shown.some(({ index }) => index === cursorRow) ? `${id}-${cursor}` : undefined}
      onKeyDown={navigate}
    >
      <div
        style={{
          height: rows.getTotalSize(),
          paddingTop: shown.at(0)?.start,
          gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
          gridAutoRows: TILE.height,
        }}
      >
        {materials.slice(first, first + shown.length * columns).map((material, nth) => tile(material, first + nth))}
      </div>
    </div>
  )
}
