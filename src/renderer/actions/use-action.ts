import { useShallow } from 'zustand/react/shallow'
import { findAction, isEnabled, useActions } from './registry'

/** An action with its present state, for a component. `action` is undefined until some feature registers it. */
export const useAction = (id: string) =>
  useActions(
    useShallow(() => {
      const action = findAction(id)
      return { action, enabled: !!action && isEnabled(action), checked: action?.checked?.() }
    }),
  )
