import { Popover } from 'radix-ui'
import { useEffect, useRef } from 'react'
import { HexColorPicker } from 'react-colorful'
import { type Color, colorToHex, hexToColor } from '../../core/color'
import { notify } from '../state/notices'
import { Hint } from './Section'
import { type Adjustment, beginAdjusting, type Setter } from './setter'
import { TextField } from './TextField'
import { VectorField } from './VectorField'

interface ColorFieldProps {
  label: string
  /** Linear. Undefined stands for mixed values. */
  value: Color | undefined
  onChange: Setter<Color>
  /** Lets channels exceed 1, as those of light may. */
  radiant?: boolean
}

/** Shows and takes sRGB, as hex or in a picker, and hands on linear colour. */
export function ColorField({ label, value, onChange, radiant }: ColorFieldProps) {
  const hex = value && colorToHex(value)
  const commitText = (text: string) => {
    const color = hexToColor(text)
    if (color) onChange(color)
    else if (text.trim()) notify('warning', `${label}: “${text}” is not a colour. Colours look like #d9704a.`)
  }
  return (
    <div className="field color-field">
      <Popover.Root>
        <Popover.Trigger
          className="color-well"
          aria-label={`Pick ${label.toLowerCase()}`}
          style={{ background: hex }}
        />
        <Popover.Portal>
          <Popover.Content
            className="popover color-picker"
            aria-label={`${label} picker`}
            align="start"
            sideOffset={8}
            collisionPadding={8}
          >
            <Picker label={label} value={value ?? [0.5, 0.5, 0.5]} onChange={onChange} radiant={radiant} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <TextField className="" label={label} placeholder="Mixed" value={hex ?? ''} onCommit={commitText} />
    </div>
  )
}

function Picker({ value, onChange, radiant }: ColorFieldProps & { value: Color }) {
  // Stays set after Escape has ended it, so that the rest of that drag does nothing.
  const drag = useRef<Adjustment<Color>>(undefined)
  const finish = () => {
    drag.current?.commit()
    drag.current = undefined
  }
  useEffect(() => finish, [])
  return (
    <>
      <HexColorPicker
        color={colorToHex(value)}
        onPointerDownCapture={finish}
        onChange={(hex) => (drag.current ??= beginAdjusting(onChange, value, () => {})).update(hexToColor(hex)!)}
        onChangeEnd={finish}
      />
      <Hint>Linear values, as in the file</Hint>
      <div className="row-controls">
        <VectorField
          label="Linear"
          names={['R', 'G', 'B']}
          value={value}
          onChange={onChange}
          min={0}
          max={radiant ? undefined : 1}
          step={0.005}
        />
      </div>
    </>
  )
}
