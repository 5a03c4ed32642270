import { Switch as Radix } from 'radix-ui'

interface SwitchProps {
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
}

export const Switch = ({ label, checked, onChange }: SwitchProps) => (
  <Radix.Root className="switch" aria-label={label} checked={checked} onCheckedChange={onChange}>
    <Radix.Thumb />
  </Radix.Root>
)
