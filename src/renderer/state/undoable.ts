import { InputError } from '../../core/input-error'
import { type SettingsName, setSettings } from '../../core/scene/settings'
import type { Scene } from '../../core/scene/types'
import type { Setter } from '../ui/setter'
import { beginGesture, type Change, edit, type Snapshot } from './editor'
import { notify } from './notices'

/** Runs an edit, and tells the user why if it is refused. */
function attempt(run: () => void): void {
  try {
    run()
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    notify('warning', error.message)
  }
}

/** As `edit`, for a change that may be refused with an `InputError`. */
export const tryEdit = (label: string, change: Change): void => attempt(() => edit(label, change))

/** Connects a control to the scene: each typed value, and each whole drag, is one undo step. */
export function undoable<Value>(label: string, apply: (before: Snapshot, value: Value) => Scene): Setter<Value> {
  const changeTo =
    (value: Value): Change =>
    (before) => ({ scene: apply(before, value) })
  const setter: Setter<Value> = (value) => tryEdit(label, changeTo(value))
  setter.begin = (onEnd) => {
    const gesture = beginGesture(label, onEnd)
    return { ...gesture, update: (value) => attempt(() => gesture.update(changeTo(value))) }
  }
  return setter
}

/** Makes setters for the fields of the camera, the sky or the render settings. */
export const settersOf =
  <Settings>(name: SettingsName, label: string) =>
  <Key extends keyof Settings>(key: Key): Setter<Settings[Key]> =>
    undoable(label, ({ scene }, value) => setSettings(scene, name, { ...scene[name], [key]: value }))
