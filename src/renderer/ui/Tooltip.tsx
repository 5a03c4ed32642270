import { Tooltip as Radix } from 'radix-ui'
import type { ReactElement } from 'react'
import { describeKeys } from '../actions/keys'

export const Keys = ({ keys }: { keys?: string }) => keys && <kbd className="keys">{describeKeys(keys)}</kbd>

export const Tooltip = ({ text, keys, children }: { text: string; keys?: string; children: ReactElement }) => (
  <Radix.Root disableHoverableContent>
    {/* Focus that returns from a dialog or follows a click should not raise the tip. */}
    <Radix.Trigger asChild onFocus={(event) => event.currentTarget.matches(':focus-visible') || event.preventDefault()}>
      {children}
    </Radix.Trigger>
    <Radix.Portal>
      <Radix.Content className="tooltip" sideOffset={6} collisionPadding={8}>
        {text}
        <Keys keys={keys} />
      </Radix.Content>
    </Radix.Portal>
  </Radix.Root>
)
