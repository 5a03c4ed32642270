import { create } from 'zustand'

export interface Notice {
  readonly id: number
  readonly kind: 'info' | 'warning' | 'error'
  readonly text: string
  /** Buttons, of which the first is the usual one. A notice that has them stays until it is dismissed. */
  readonly choices?: readonly { readonly label: string; readonly run: () => void }[]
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

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }))
}
