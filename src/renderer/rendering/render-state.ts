import { Aperture, CircleStop, CircleX } from 'lucide-react'
import { create } from 'zustand'
import { PREVIEW_SIDE, type Events, type RenderJob, type RenderProgress } from '../../core/desktop-api'
import type { GalleryEntry } from '../../core/gallery-entry'
import { messageOf } from '../../core/input-error'
import { scenePieces } from '../../core/project/serialize'
import { patchesIn } from '../../core/render/patch-bundle'
import { shrinkFactor } from '../../core/render/shrink'
import type { Scene } from '../../core/scene/types'
import { actionsDependOn, registerActions } from '../actions/registry'
import { onEvent, reportFailure, request } from '../desktop/bridge'
import { currentOrigin, settledScene, useDocument } from '../desktop/document'
import { sendText } from '../desktop/slices'
import { putInGallery, useGallery } from '../gallery/gallery-state'
import { useEditor } from '../state/editor'
import { notify } from '../state/notices'
import { imageDataOf } from '../tracing/paint'
import { plural } from '../ui/plural'

export interface ShownRender {
  readonly job: RenderJob
  /** Painted as patches arrive, with no part for React. */
  readonly canvas: HTMLCanvasElement
  /** Absent until the first pixels are traced. */
  readonly progress?: RenderProgress
  /** Present once the render has finished. */
  readonly entry?: GalleryEntry
  /** Shrunk to a corner, so that the user can go on editing. */
  readonly minimized: boolean
}

interface RenderState {
  /** The first is being traced, and the others wait. */
  readonly queue: readonly RenderJob[]
  readonly shown: ShownRender | null
}

export const useRender = create<RenderState>(() => ({ queue: [], shown: null }))

export const isRendering = ({ queue } = useRender.getState()): boolean => queue.length > 0

export const isBeingContinued = ({ id }: GalleryEntry, { queue } = useRender.getState()): boolean =>
  queue.some(({ continues }) => continues?.entry === id)

function updateShown(change: Partial<ShownRender>): void {
  useRender.setState(({ shown }) => ({ shown: shown && { ...shown, ...change } }))
}

/** Sets the queue, and shows whichever job is then first. */
function setQueue(
  queue: readonly RenderJob[],
  minimized = isRendering() && useRender.getState().shown!.minimized,
): void {
  const { shown } = useRender.getState()
  const job = queue.at(0)
  if (job?.id === shown?.job.id) return useRender.setState({ queue })
  useRender.setState({ queue, shown: job ? { job, canvas: canvasFor(job), minimized } : null })
}

const without = (id: string) => useRender.getState().queue.filter((job) => job.id !== id)

function canvasFor(job: RenderJob): HTMLCanvasElement {
  const factor = shrinkFactor(job, PREVIEW_SIDE)
  const size = { width: Math.ceil(job.width / factor), height: Math.ceil(job.height / factor) }
  return Object.assign(document.createElement('canvas'), size)
}

/** Settles when the main process has every job so far. A scene takes a while to send, and nothing may overtake it. */
let handedOver = Promise.resolve()

function enqueue(order: Omit<RenderJob, 'id'>, scene?: Scene): void {
  const job = { ...order, id: crypto.randomUUID() }
  setQueue([...useRender.getState().queue, job])
  handedOver = handedOver
    .then(async () => request('render', { ...job, text: scene && (await sendText(scenePieces(scene))) }))
    .catch((error: unknown) => ended({ id: job.id, fault: messageOf(error) }))
}

function render(): void {
  const scene = settledScene()
  const { width, height } = scene.render
  enqueue(
    { name: useDocument.getState().name.replace(/\.orbray$/i, ''), width, height, origin: currentOrigin() },
    scene,
  )
}

export function addSamples({ id, name, width, height }: GalleryEntry, samples: number): void {
  enqueue({ name, width, height, continues: { entry: id, samples } })
}

/** The jobs whose Cancel has not been answered yet. Another Cancel meanwhile is meant for the next. */
const cancelling = new Set<RenderJob>()

export async function cancelRender(
  job = useRender.getState().queue.find((each) => !cancelling.has(each)),
): Promise<void> {
  if (!job) return
  cancelling.add(job)
  await handedOver
  await reportFailure(request('cancelRender', job.id).then((agreed) => agreed && ended({ id: job.id })))
  cancelling.delete(job)
}

async function stopRender(): Promise<void> {
  const [{ id }] = useRender.getState().queue
  await handedOver
  await request('stopRender', id)
}

function ended({ id, entry, fault }: Events['renderEnded']): void {
  if (entry) putInGallery(entry)
  if (fault) notify('error', fault)
  const { queue: before, shown } = useRender.getState()
  const queue = without(id)
  if (queue.length === before.length) return
  if (entry && queue.length === 0 && shown?.minimized === false)
    useRender.setState({ queue, shown: { ...shown, entry } })
  else setQueue(queue)
}

async function resume(): Promise<void> {
  const { jobs, faults } = await request('resumeRenders')
  for (const fault of faults) notify('warning', `An unfinished render cannot go on. ${fault}`)
  if (jobs.length === 0) return
  const started = useRender.getState().queue.filter(({ id }) => !jobs.some((job) => job.id === id))
  setQueue([...jobs, ...started], true)
  notify('info', `Going on with ${plural(jobs.length, 'unfinished render')}.`)
}

/** Gives the viewport back: a running render shrinks to a corner, and a finished one goes. */
export function putRenderAside(): void {
  const { shown } = useRender.getState()
  if (shown?.entry) useRender.setState({ shown: null })
  else if (shown?.minimized === false) updateShown({ minimized: true })
}

export const enlargeRender = (): void => updateShown({ minimized: false })

export function connectRendering(): void {
  registerActions('rendering', [
    {
      id: 'render.start',
      label: 'Render',
      icon: Aperture,
      keys: ['CmdOrCtrl+R', 'F12'],
      menu: { name: 'Render', order: 0 },
      run: render,
    },
    {
      id: 'render.stop',
      label: 'Stop and Keep the Picture',
      icon: CircleStop,
      menu: { name: 'Render', order: 10 },
      enabled: () => isRendering(),
      run: () => reportFailure(stopRender()),
    },
    {
      id: 'render.cancel',
      label: 'Cancel Render',
      icon: CircleX,
      keys: ['CmdOrCtrl+.'],
      menu: { name: 'Render', order: 20 },
      enabled: () => isRendering(),
      run: () => cancelRender(),
    },
  ])
  actionsDependOn({
    subscribe: (listener) =>
      useRender.subscribe((state, before) => isRendering(state) !== isRendering(before) && listener()),
  })

  onEvent('renderProgress', ({ id, patches, ...progress }) => {
    const { shown } = useRender.getState()
    if (shown?.job.id !== id) return
    const context = shown.canvas.getContext('2d', { willReadFrequently: true })
    for (const { x, y, width, height, rgba } of patchesIn(patches)) {
      context?.putImageData(imageDataOf(rgba, width, height), x, y)
    }
    updateShown({ progress })
  })
  onEvent('renderEnded', ended)
  useEditor.subscribe((state, before) => state.scene !== before.scene && putRenderAside())
  useGallery.subscribe(({ entries }) => {
    const entry = useRender.getState().shown?.entry
    if (entry && !entries.includes(entry)) putRenderAside()
  })
  void reportFailure(resume())
}
