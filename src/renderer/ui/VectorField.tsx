import type { Vec3 } from '../../core/vector'
import { NumberField, type NumberRange } from './NumberField'
import { mapSetter, type Setter } from './setter'

export const AXES = ['X', 'Y', 'Z'] as const

interface VectorFieldProps extends NumberRange {
  label: string
  value: Vec3
  onChange: Setter<Vec3>
  names?: readonly string[]
}

/** Three number fields side by side. */
export const VectorField = ({ label, value, onChange, names = AXES, ...range }: VectorFieldProps) =>
  names.map((name, axis) => (
    <NumberField
      key={name}
      label={`${label} ${name}`}
      prefix={name}
      value={value[axis]}
      onChange={mapSetter(onChange, (part) => value.with(axis, part) as unknown as Vec3)}
      {...range}
    />
  ))
