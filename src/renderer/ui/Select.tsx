import { Check, ChevronDown } from 'lucide-react'
import { Select as Radix, ToggleGroup } from 'radix-ui'

export interface ChoiceProps<Value extends string> {
  label: string
  /** Undefined chooses nothing, as for mixed values. */
  value: Value | undefined
  options: readonly { readonly value: Value; readonly label: string }[]
  onChange: (value: Value) => void
}

export function Select<Value extends string>(props: ChoiceProps<Value> & { placeholder?: string }) {
  const { label, value, options, onChange, placeholder = 'Mixed' } = props
  return (
    <Radix.Root value={value ?? ''} onValueChange={(chosen) => chosen && onChange(chosen as Value)}>
      <Radix.Trigger className="field select" aria-label={label}>
        <span className="truncate">
          <Radix.Value placeholder={placeholder} />
        </span>
        <ChevronDown />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="menu select-menu" position="popper" sideOffset={4} aria-label={label}>
          <Radix.Viewport>
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className="menu-item">
                <Radix.ItemText>{option.label}</Radix.ItemText>
                <span className="spacer" />
                {option.value === value && <Check />}
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}

/** A choice among a few, all in sight. */
export const Segmented = <Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) => (
  <ToggleGroup.Root
    type="single"
    className="segmented"
    aria-label={label}
    value={value ?? ''}
    onValueChange={(chosen) => chosen && onChange(chosen as Value)}
  >
    {options.map((option) => (
      <ToggleGroup.Item key={option.value} value={option.value}>
        {option.label}
      </ToggleGroup.Item>
    ))}
  </ToggleGroup.Root>
)
