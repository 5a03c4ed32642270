import type { MenuEntry } from '../../core/menu-model'
import { IS_MAC, matchesKeys } from '../actions/keys'
import { allActions, findAction, isEnabled, runAction, useActions } from '../actions/registry'
import { useTextFocus } from '../actions/text-editing'
import { onEvent, reportFailure, request } from './bridge'

function menuEntries(): MenuEntry[] {
  return allActions().flatMap((action) => {
    const { id, label, menu: place, keys } = action
    if (!place) return []
    return { id, label, place, accelerator: keys?.[0], enabled: isEnabled(action), checked: action.checked?.() }
  })
}

/** Mirrors the action registry in the native menu bar. */
export function connectNativeMenu(): void {
  let sent = ''
  let scheduled = false
  const send = () => {
    scheduled = false
    const menu = { entries: menuEntries(), isTyping: useTextFocus.getState().isTyping }
    const summary = JSON.stringify(menu)
    if (summary !== sent) void reportFailure(request('setMenu', menu))
    sent = summary
  }
  const schedule = () => {
    if (!scheduled) queueMicrotask(send)
    scheduled = true
  }
  useActions.subscribe(schedule)
  schedule()

  // macOS hands the menu each key that the window left alone, and that arrives here like a choice from the menu.
  let lastKey: KeyboardEvent | undefined
  if (IS_MAC) window.addEventListener('keydown', (event) => (lastKey = event), { capture: true })
  window.addEventListener('pointermove', () => (lastKey = undefined))
  onEvent('menuClicked', (id) => {
    const keys = findAction(id)?.keys?.[0]
    const isEcho = keys && lastKey && !lastKey.defaultPrevented && matchesKeys(keys, lastKey)
    if (!isEcho) runAction(id)
    lastKey = undefined
    // A click flips a native tick whatever the action does, so the true state is sent again.
    sent = ''
    schedule()
  })
}
