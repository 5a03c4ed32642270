import { create } from 'zustand'

export interface Notice {
  readonly id: number
  readonly kind: 'info' | 'warning' | 'error'
  readonly text: string
}

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }))

let lastId = 0

/** Tells the user something without interrupting them. */
export function notify(kind: Notice['kind'], text: string): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), { id: ++lastId, kind, text }],
  }))
}

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }))
}
