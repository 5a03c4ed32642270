import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type MouseEvent, useEffect, useMemo, useRef, useState } from 'react'
import { materialOf } from '../../../core/scene/material-lookup'
import { SPHERE_MENU } from '../../actions/editing'
import { matchesKeys } from '../../actions/keys'
import { select, useEditor } from '../../state/editor'
import { inspect, useShell } from '../../state/shell'
import { ActionContextMenu, SearchField } from '../../ui'
import { positionAfterKey } from '../list-keys'
import { indicesBetween, listSpheres } from './listing'
import { OutlinerRow } from './OutlinerRow'

const ROW_HEIGHT = 24

export function Outliner() {
  const spheres = useEditor((state) => state.scene.spheres)
  const ids = useEditor((state) => state.identities.ids)
  const materials = useEditor((state) => state.scene.materials)
  const selection = useEditor((state) => state.selection)
  const documentId = useEditor((state) => state.documentId)
  const renaming = useShell((state) => state.renaming && ids.indexOf(state.renaming))
  const [typed, setTyped] = useState({ search: '', documentId })
  const list = useRef<HTMLDivElement>(null)

  const search = typed.documentId === documentId ? typed.search : ''
  const listing = useMemo(() => {
    const found = listSpheres(spheres, ids, search)
    return renaming !== undefined && found.positionOf(renaming) < 0 ? listSpheres(spheres, ids, '') : found
  }, [spheres, ids, search, renaming])
  const isSelected = useMemo(() => {
    const flags = new Uint8Array(spheres.length)
    for (const index of selection) flags[index] = 1
    return flags
  }, [selection, spheres.length])

  const rows = useVirtualizer({
    count: listing.count,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  })
  const cursor = listing.positionOf(renaming ?? selection.at(-1) ?? -1)
  useEffect(() => {
    if (cursor < 0) return
    // A far scroll replaces every row, so it waits until the viewport has shown the selection.
    let timer: number
    const frame = requestAnimationFrame(() => (timer = window.setTimeout(() => rows.scrollToIndex(cursor))))
    return () => {
      cancelAnimationFrame(frame)
      clearTimeout(timer)
    }
  }, [rows, cursor, renaming])

  function pick(position: number, { shiftKey }: { shiftKey: boolean }) {
    const anchor = shiftKey ? listing.positionOf(selection.at(0) ?? -1) : -1
    select(indicesBetween(listing, anchor < 0 ? position : anchor, position))
  }

  function click(position: number, event: MouseEvent) {
    const index = listing.indexAt(position)
    if (!event.ctrlKey && !event.metaKey) pick(position, event)
    else select(isSelected[index] ? selection.filter((other) => other !== index) : selection.concat(index))
  }

  function navigate(event: KeyboardEvent) {
    if (event.target instanceof HTMLInputElement || listing.count === 0) return
    const next = positionAfterKey(event.key, cursor, listing.count)
    if (next !== undefined) pick(next, event)
    else if (search.trim() && matchesKeys('CmdOrCtrl+A', event)) select(indicesBetween(listing, listing.count - 1, 0))
    else return
    event.preventDefault()
  }

  function enterList() {
    list.current?.focus()
    if (cursor < 0 && listing.count > 0) select([listing.indexAt(0)])
  }

  const shown = rows.getVirtualItems()
  const total = spheres.length.toLocaleString('en-US')
  return (
    <section className="panel" aria-label="Outliner">
      <div className="panel-head">
        <h2>Spheres</h2>
        <span className="muted">
          {listing.count < spheres.length ? `${listing.count.toLocaleString('en-US')} of ${total}` : total}
        </span>
      </div>
      <div className="panel-filter">
        <SearchField
          label="Search spheres"
          value={search}
          onChange={(text) => setTyped({ search: text, documentId })}
          onLeave={enterList}
        />
      </div>
      {listing.count === 0 && <p className="empty">{search ? 'No sphere matches.' : 'No spheres yet.'}</p>}
      <ActionContextMenu actions={SPHERE_MENU}>
        <div
          ref={list}
          className="panel-scroll outliner"
          role="grid"
          tabIndex={0}
          aria-label="Spheres"
          aria-multiselectable
          aria-rowcount={listing.count}
          aria-activedescendant={shown.some(({ index }) => index === cursor) ? `outliner-row-${cursor}` : undefined}
          onKeyDown={navigate}
        >
          <div role="rowgroup" style={{ height: rows.getTotalSize() }}>
            {shown.map(({ index: position, start }) => {
              const index = listing.indexAt(position)
              return (
                <OutlinerRow
                  key={ids[index]}
                  id={`outliner-row-${position}`}
                  sphere={spheres[index]}
                  sphereId={ids[index]}
                  index={index}
                  material={materialOf({ materials }, spheres[index])}
                  isRenaming={index === renaming}
                  aria-rowindex={position + 1}
                  aria-selected={!!isSelected[index]}
                  data-cursor={position === Math.max(0, cursor) || undefined}
                  style={{ top: start, height: ROW_HEIGHT }}
                  onClick={(event) => click(position, event)}
                  onContextMenu={() => (isSelected[index] ? inspect('spheres') : select([index]))}
                />
              )
            })}
          </div>
        </div>
      </ActionContextMenu>
    </section>
  )
}
