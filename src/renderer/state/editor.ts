import { create } from 'zustand'
import { carryCavities } from '../../core/scene/cavities'
import { NEW_SCENE } from '../../core/scene/defaults'
import type { Scene } from '../../core/scene/types'

/** What undo restores. Scenes are immutable and share their unchanged parts, so a snapshot is cheap. */
export interface Snapshot {
  readonly scene: Scene
  /** Indices into `scene.spheres`. The last is the one picked most recently. */
  readonly selection: readonly number[]
}

interface Step extends Snapshot {
  readonly label: string
}

/** An edit that takes time, such as a drag. However many updates it has, it is one undo step. */
export interface Gesture {
  /** Shows `change` applied to the state in which the gesture began. Does nothing once the gesture has ended. */
  update(change: Change): void
  commit(): void
  cancel(): void
}

export type Change = (before: Snapshot) => Partial<Snapshot>

interface EditorState extends Snapshot {
  readonly past: readonly Step[]
  readonly future: readonly Step[]
  readonly gesture: Gesture | null
  /** The scene has unsaved changes when it is not this very object. */
  readonly savedScene: Scene | null
  /** The document's file has gone or been damaged, so the editor holds the only copy. */
  readonly isFileLost: boolean
  /** New for each scene loaded, so that views can tell another document from an edit. */
  readonly documentId: string
}

const UNDO_STEPS = 200

export const useEditor = create<EditorState>(() => ({
  scene: NEW_SCENE,
  selection: [],
  past: [],
  future: [],
  gesture: null,
  savedScene: NEW_SCENE,
  isFileLost: false,
  documentId: crypto.randomUUID(),
}))

const { getState, setState } = useEditor

/** `onEnd` runs however the gesture ends: undo, Escape or another edit may end it from outside. */
export function beginGesture(label: string, onEnd?: (cancelled: boolean) => void): Gesture {
  getState().gesture?.commit()
  const { scene, selection } = getState()
  const before = { scene, selection }
  const end = (state: Partial<EditorState>, cancelled = false) => {
    if (getState().gesture !== gesture) return
    setState({ ...state, gesture: null })
    onEnd?.(cancelled)
  }
  const gesture: Gesture = {
    update(change) {
      if (getState().gesture !== gesture) return
      const after = { ...before, ...change(before) }
      const spheres = carryCavities(scene, after.scene.spheres)
      setState(spheres === after.scene.spheres ? after : { ...after, scene: { ...after.scene, spheres } })
    },
    commit() {
      const { scene: after, past } = getState()
      end(after === scene ? {} : { past: [...past.slice(1 - UNDO_STEPS), { ...before, label }], future: [] })
    },
    cancel: () => end(before, true),
  }
  setState({ gesture })
  return gesture
}

/** Makes one undoable change. */
export function edit(label: string, change: Change): void {
  const gesture = beginGesture(label)
  try {
    gesture.update(change)
  } finally {
    gesture.commit()
  }
}

export function select(selection: readonly number[]): void {
  getState().gesture?.commit()
  setState({ selection })
}

/** In the middle of a gesture, takes back the gesture alone. */
export function undo(): void {
  const { gesture, past, future, scene, selection } = getState()
  if (gesture) return gesture.cancel()
  const step = past.at(-1)
  if (!step) return
  const redoStep = { scene, selection, label: step.label }
  setState({ scene: step.scene, selection: step.selection, past: past.slice(0, -1), future: [...future, redoStep] })
}

export function redo(): void {
  getState().gesture?.cancel()
  const { past, future, scene, selection } = getState()
  const step = future.at(-1)
  if (!step) return
  const undoStep = { scene, selection, label: step.label }
  setState({ scene: step.scene, selection: step.selection, past: [...past, undoStep], future: future.slice(0, -1) })
}

/** Replaces the document and forgets its history. */
export function loadScene(scene: Scene, { saved = true } = {}): void {
  getState().gesture?.cancel()
  const document = { documentId: crypto.randomUUID(), savedScene: saved ? scene : null, isFileLost: false }
  setState({ scene, selection: [], past: [], future: [], ...document })
}

const RELOAD = 'Reload'

/** Takes in what the document's file now holds. A run of reloads is one undo step, because they share no memory. */
export function reloadScene(fresh: Scene): void {
  const { scene, selection, past } = getState()
  const step = { scene, selection, label: RELOAD }
  setState({
    scene: fresh,
    savedScene: fresh,
    isFileLost: false,
    selection: fresh.spheres.length === scene.spheres.length ? selection : [],
    past: past.at(-1)?.label === RELOAD ? past : [...past.slice(1 - UNDO_STEPS), step],
    future: [],
  })
}

export const markSaved = (savedScene: Scene): void => setState({ savedScene, isFileLost: false })

export const hasUnsavedChanges = (state: EditorState): boolean => state.scene !== state.savedScene || state.isFileLost
