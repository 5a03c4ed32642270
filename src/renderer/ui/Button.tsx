import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import { runAction } from '../actions/registry'
import { useAction } from '../actions/use-action'
import { Tooltip } from './Tooltip'

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'ghost' | 'danger'
  icon?: LucideIcon
}

export const Button = ({ variant = 'plain', icon: Icon, className = '', children, ...rest }: ButtonProps) => (
  <button type="button" className={`button ${variant} ${className}`} {...rest}>
    {Icon && <Icon />}
    {children}
  </button>
)

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon
  label: string
  keys?: string
  /** Makes it a toggle. */
  pressed?: boolean
}

export const IconButton = ({ label, keys, pressed, className = '', ...rest }: IconButtonProps) => (
  <Tooltip text={label} keys={keys}>
    <Button variant="ghost" className={`icon-only ${className}`} aria-label={label} aria-pressed={pressed} {...rest} />
  </Tooltip>
)

interface ActionButtonProps extends ButtonProps {
  action: string
  /** Writes the label beside the icon. Children replace the label. */
  showLabel?: boolean
}

/** Runs a registered action, and takes its label, icon, keys and state from it. */
export function ActionButton({ action: id, showLabel, children, ...rest }: ActionButtonProps) {
  const { action, enabled, checked } = useAction(id)
  if (!action) return null
  const { label, icon } = action
  const keys = action.keys?.[0]
  const shared = { disabled: !enabled, onClick: () => runAction(id), ...rest }
  if (icon && !showLabel && !children) {
    return <IconButton icon={icon} label={label} keys={keys} pressed={checked} {...shared} />
  }
  const button = (
    <Button icon={icon} aria-pressed={checked} {...shared}>
      {children ?? label}
    </Button>
  )
  if (!keys) return button
  return (
    <Tooltip text={label} keys={keys}>
      {button}
    </Tooltip>
  )
}
