import type { Patch } from 'immer'
import { create } from 'zustand'
import { carryCavities } from '../../core/scene/cavities'
import { NEW_SCENE } from '../../core/scene/defaults'
import { followSpheres, type Identities, identify } from '../../core/scene/identity'
import { applyScenePatches, patchesBetween } from '../../core/scene/patches'
import type { Scene } from '../../core/scene/types'

/** What an edit reads and changes. */
export interface Snapshot {
  readonly scene: Scene
  /** Indices into `scene.spheres`. The last is the one picked most recently. */
  readonly selection: readonly number[]
}

/** What undo restores. */
interface Version extends Snapshot {
  readonly identities: Identities
}

/** The way to a neighbouring version. Taking it leaves its inverse on the other stack. */
interface Step {
  readonly label: string
  readonly patches: Record<'scene' | 'identities', readonly Patch[]>
  readonly selection: readonly number[]
  /** While anything else holds the scene that the patches make, as `savedScene` does, the step gives that very one. */
  readonly scene: WeakRef<Scene>
}

/** An edit that takes time, such as a drag. However many updates it has, it is one undo step. */
export interface Gesture {
  /** Shows `change` applied to the state in which the gesture began. Does nothing once the gesture has ended. */
  update(change: Change): void
  commit(): void
  cancel(): void
}

export type Change = (before: Snapshot) => Partial<Snapshot>

interface EditorState extends Version {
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
  identities: identify(NEW_SCENE.spheres),
  selection: [],
  past: [],
  future: [],
  gesture: null,
  savedScene: NEW_SCENE,
  isFileLost: false,
  documentId: crypto.randomUUID(),
}))

const { getState, setState } = useEditor

const stepBetween = (from: Version, to: Version, label: string): Step => ({
  label,
  patches: { scene: patchesBetween(from.scene, to.scene), identities: patchesBetween(from.identities, to.identities) },
  selection: to.selection,
  scene: new WeakRef(to.scene),
})

const takeStep = (from: Version, { patches, selection, scene }: Step): Version => ({
  scene: scene.deref() ?? applyScenePatches(from.scene, patches.scene),
  identities: applyScenePatches(from.identities, patches.identities),
  selection,
})

const historyWith = (past: readonly Step[], step: Step) => ({ past: [...past.slice(1 - UNDO_STEPS), step], future: [] })

/** Unless another is `chosen`, the selection stays with its spheres. */
function versionAfter(before: Version, scene: Scene, chosen?: readonly number[]): Version {
  const known = { identities: before.identities, selection: chosen ? [] : before.selection }
  const { identities, selection } = followSpheres(before.scene.spheres, scene.spheres, known)
  return { scene, identities, selection: chosen ?? selection }
}

/** `onEnd` runs however the gesture ends: undo, Escape or another edit may end it from outside. */
export function beginGesture(label: string, onEnd?: (cancelled: boolean) => void): Gesture {
  getState().gesture?.commit()
  const { scene, identities, selection } = getState()
  const before = { scene, identities, selection }
  const end = (state: Partial<EditorState>, cancelled = false) => {
    if (getState().gesture !== gesture) return
    setState({ ...state, gesture: null })
    onEnd?.(cancelled)
  }
  const gesture: Gesture = {
    update(change) {
      if (getState().gesture !== gesture) return
      const { scene: changed = scene, selection: chosen } = change(before)
      const spheres = carryCavities(scene, changed.spheres)
      setState(versionAfter(before, spheres === changed.spheres ? changed : { ...changed, spheres }, chosen))
    },
    commit() {
      const now = getState()
      if (now.gesture === gesture)
        end(now.scene === scene ? {} : historyWith(now.past, stepBetween(now, before, label)))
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

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const now = getState()
  const step = now[from].at(-1)
  if (!step) return
  const next = takeStep(now, step)
  setState({ ...next, [from]: now[from].slice(0, -1), [to]: [...now[to], stepBetween(next, now, step.label)] })
}

/** In the middle of a gesture, takes back the gesture alone. */
export function undo(): void {
  const { gesture } = getState()
  if (gesture) gesture.cancel()
  else travel('past', 'future')
}

export function redo(): void {
  getState().gesture?.cancel()
  travel('future', 'past')
}

/** Replaces the document and forgets its history. */
export function loadScene(scene: Scene, { saved = true } = {}): void {
  getState().gesture?.cancel()
  const document = { documentId: crypto.randomUUID(), savedScene: saved ? scene : null, isFileLost: false }
  setState({ scene, identities: identify(scene.spheres), selection: [], past: [], future: [], ...document })
}

const RELOAD = 'Reload'

/** Takes in what the document's file now holds. A run of reloads is one undo step, because they share no memory. */
export function reloadScene(fresh: Scene): void {
  const now = getState()
  const last = now.past.at(-1)
  const [origin, past] = last?.label === RELOAD ? [takeStep(now, last), now.past.slice(0, -1)] : [now, now.past]
  const next = versionAfter(now, fresh)
  setState({ ...next, ...historyWith(past, stepBetween(next, origin, RELOAD)), savedScene: fresh, isFileLost: false })
}

export const markSaved = (savedScene: Scene): void => setState({ savedScene, isFileLost: false })

export const hasUnsavedChanges = (state: EditorState): boolean => state.scene !== state.savedScene || state.isFileLost
