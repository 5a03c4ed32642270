import type { MenuEntry } from '../../core/menu-model'
import { allActions, isEnabled, runAction, useActions } from '../actions/registry'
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
    const entries = menuEntries()
    const summary = JSON.stringify(entries)
    if (summary !== sent) void reportFailure(request('setMenu', entries))
    sent = summary
  }
  const schedule = () => {
    if (!scheduled) queueMicrotask(send)
    scheduled = true
  }
  useActions.subscribe(schedule)
  schedule()
  onEvent('menuClicked', (id) => {
    runAction(id)
    // A click flips a native tick whatever the action does, so the true state is sent again.
    sent = ''
    schedule()
  })
}
