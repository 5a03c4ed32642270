import { create } from 'zustand'
import { useEditor } from './editor'

export interface Notice {
  readonly id: number
  readonly kind: 'info' | 'warning' | 'error'
  readonly text: string
  /** Buttons, of which the first is the usual one. A warning that has them stays until it is dismissed. */
  readonly choices?: readonly { readonly label: string; readonly run: () => void }[]
  /** Takes back something outside the scene, which was done when the editor's history was `after`. */
  readonly undo?: { readonly run: () => void; readonly expire: () => void; readonly after: unknown }
}

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }))

let lastId = 0

/** Tells the user something without interrupting them. Returns a function that takes the notice away. */
export function notify(kind: Notice['kind'], text: string, choices?: Notice['choices']): () => void {
  const id = ++lastId
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), { id, kind, text, choices }],
  }))
  return () => dismissNotice(id)
}

/** Tells of something that can be taken back while the notice shows. `expire` runs when it goes, after any `undo`. */
export function offerUndo(text: string, { undo, expire }: { undo: () => void; expire: () => void }): void {
  const id = ++lastId
  const run = () => {
    undo()
    dismissNotice(id)
  }
  const offer = { choices: [{ label: 'Undo', run }], undo: { run, expire, after: useEditor.getState().past.at(-1) } }
  useNotices.setState(({ notices }) => ({ notices: [...notices, { id, kind: 'info', text, ...offer }] }))
}

/** The Undo on offer, if it is of the last thing that the user did. */
export const offeredUndo = (): (() => void) | undefined =>
  useNotices.getState().notices.findLast(({ undo }) => undo && undo.after === useEditor.getState().past.at(-1))?.undo
    ?.run

export function dismissNotice(id: number): void {
  const { notices } = useNotices.getState()
  notices.find((notice) => notice.id === id)?.undo?.expire()
  useNotices.setState({ notices: notices.filter((notice) => notice.id !== id) })
}
