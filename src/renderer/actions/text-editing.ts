import { create } from 'zustand'
import { isTextField } from './keyboard'
import type { Action } from './registry'

export const useTextFocus = create(() => ({ isTyping: false }))

const readFocus = () => useTextFocus.setState({ isTyping: isTextField(document.activeElement) })
window.addEventListener('focusin', readFocus)
window.addEventListener('focusout', readFocus)

/** While a text field has the focus, the action edits its text instead. On macOS the menu is the only way to do so. */
export const orInText = (command: 'cut' | 'copy' | 'paste' | 'selectAll', action: Action): Action => ({
  ...action,
  enabled: () => useTextFocus.getState().isTyping || (action.enabled?.() ?? true),
  async run() {
    if (!isTextField(document.activeElement)) return action.run()
    if (command === 'paste') document.execCommand('insertText', false, await navigator.clipboard.readText())
    else document.execCommand(command)
  },
})
