import { Aperture, CircleStop } from 'lucide-react'
import { create } from 'zustand'
import type { RenderProgress } from '../../core/desktop-api'
import type { GalleryEntry } from '../../core/gallery-entry'
import { serializeScene } from '../../core/project/serialize'
import { actionsDependOn, registerActions } from '../actions/registry'
import { onEvent, reportFailure, request } from '../desktop/bridge'
import { settledScene, useDocument } from '../desktop/document'
import { addToGallery, useGallery } from '../gallery/gallery-state'
import { useEditor } from '../state/editor'

export interface ShownRender {
  readonly id: number
  /** Painted as patches arrive, with no part for React. */
  readonly canvas: HTMLCanvasElement
  /** Absent until the first pixels are traced. */
  readonly progress?: RenderProgress
  /** Present once the render has finished. */
  readonly entry?: GalleryEntry
  /** Shrunk to a corner, so that the user can go on editing. */
  readonly minimized: boolean
}

export const useRender = create<{ shown: ShownRender | null }>(() => ({ shown: null }))

export const isRendering = ({ shown } = useRender.getState()): boolean => shown !== null && !shown.entry

let lastId = 0

function update(id: number, change: Partial<ShownRender> | null): void {
  const { shown } = useRender.getState()
  if (shown?.id === id) useRender.setState({ shown: change && { ...shown, ...change } })
}

async function render(): Promise<void> {
  const scene = settledScene()
  const id = ++lastId
  const { width, height } = scene.render
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  useRender.setState({ shown: { id, canvas, minimized: false } })
  let entry: GalleryEntry | null = null
  try {
    const name = useDocument.getState().name.replace(/\.orbray$/i, '')
    entry = await request('render', { id, name, sceneText: serializeScene(scene) })
    if (entry) addToGallery(entry)
  } finally {
    update(id, entry && !useRender.getState().shown?.minimized ? { entry } : null)
  }
}

function cancelRender(): Promise<void> {
  update(lastId, null)
  return reportFailure(request('cancelRender', lastId))
}

/** Gives the viewport back: a running render shrinks to a corner, and a finished one goes. */
export function putRenderAside(): void {
  const { shown } = useRender.getState()
  if (shown && !shown.minimized) update(shown.id, shown.entry ? null : { minimized: true })
}

export const enlargeRender = (): void => update(lastId, { minimized: false })

export function connectRendering(): void {
  registerActions('rendering', [
    {
      id: 'render.start',
      label: 'Render',
      icon: Aperture,
      keys: ['CmdOrCtrl+R', 'F12'],
      menu: { name: 'Render', order: 0 },
      enabled: () => !isRendering(),
      run: () => reportFailure(render()),
    },
    {
      id: 'render.cancel',
      label: 'Cancel Render',
      icon: CircleStop,
      keys: ['CmdOrCtrl+.'],
      menu: { name: 'Render', order: 10 },
      enabled: () => isRendering(),
      run: cancelRender,
    },
  ])
  actionsDependOn({
    subscribe: (listener) =>
      useRender.subscribe((state, before) => isRendering(state) !== isRendering(before) && listener()),
  })

  onEvent('renderProgress', ({ id, patches, ...progress }) => {
    const { shown } = useRender.getState()
    if (shown?.id !== id) return
    const context = shown.canvas.getContext('2d', { willReadFrequently: true })
    for (const { x, y, width, height, rgba } of patches) {
      context?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), x, y)
    }
    update(id, { progress })
  })
  useEditor.subscribe((state, before) => state.scene !== before.scene && putRenderAside())
  useGallery.subscribe(({ entries }) => {
    const entry = useRender.getState().shown?.entry
    if (entry && !entries.includes(entry)) putRenderAside()
  })
}
