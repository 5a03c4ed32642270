import { Check } from 'lucide-react'
import { ContextMenu, DropdownMenu } from 'radix-ui'
import type { ReactElement } from 'react'
import { runAction } from '../actions/registry'
import { useAction } from '../actions/use-action'
import { Keys } from './Tooltip'

interface MenuProps {
  /** Action ids, with `'-'` for a separator. */
  actions: readonly string[]
  children: ReactElement
}

type Parts = typeof ContextMenu | typeof DropdownMenu

let chosenAction: string | undefined

/** Waits for `runChosenAction`, so that a closing menu cannot take the focus back from what the action opens. */
export function runAfterClosing(id: string): void {
  chosenAction = id
}

export function runChosenAction(): void {
  const id = chosenAction
  chosenAction = undefined
  if (id) queueMicrotask(() => runAction(id))
}

function ActionItem({ id, parts: { Item } }: { id: string; parts: Parts }) {
  const { action, enabled, checked } = useAction(id)
  if (!action) return null
  const Icon = checked ? Check : action.icon
  return (
    <Item className="menu-item" disabled={!enabled} onSelect={() => runAfterClosing(id)}>
      {Icon ? <Icon /> : <span className="lucide" />}
      <span className="spacer">{action.label}</span>
      <Keys keys={action.keys?.[0]} />
    </Item>
  )
}

const itemsOf = (actions: readonly string[], parts: Parts) =>
  actions.map((id, index) =>
    id === '-' ? (
      <parts.Separator key={index} className="menu-separator" />
    ) : (
      <ActionItem key={id} id={id} parts={parts} />
    ),
  )

/** Gives its child a context menu. */
export const ActionContextMenu = ({ actions, children }: MenuProps) => (
  <ContextMenu.Root modal={false}>
    <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
    <ContextMenu.Portal>
      <ContextMenu.Content className="menu" collisionPadding={8} onCloseAutoFocus={runChosenAction}>
        {itemsOf(actions, ContextMenu)}
      </ContextMenu.Content>
    </ContextMenu.Portal>
  </ContextMenu.Root>
)

/** Makes its child, a button, open a menu. */
export const ActionMenu = ({ actions, children }: MenuProps) => (
  <DropdownMenu.Root modal={false}>
    <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        className="menu"
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={runChosenAction}
      >
        {itemsOf(actions, DropdownMenu)}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
)
