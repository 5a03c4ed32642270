import type { Color } from '../../core/color'
import { ColorField, NumberField, Row, Segmented, Select, Switch } from '../ui'
import type { NumberRange } from '../ui/NumberField'
import type { ChoiceProps } from '../ui/Select'
import type { Setter } from '../ui/setter'

interface Field {
  readonly key: string
  readonly label: string
  readonly hint?: string
  /** What the field means when the object does not have it. */
  readonly absent?: unknown
  /** Gives the field a switch, which adds it with this value or takes it away. */
  readonly switchedOn?: unknown
  /** The key of another field, without which this one has no effect and is not shown. */
  readonly needs?: string
}

/** Describes the control for one field of an object, so that a panel can be a table of them. */
export type FieldSpec = Field &
  (
    | ({ readonly kind: 'number' } & NumberRange)
    | { readonly kind: 'color'; readonly radiant?: boolean }
    | { readonly kind: 'choice'; readonly options: ChoiceProps<string>['options'] }
    | { readonly kind: 'switch' }
  )

interface FieldRowProps {
  spec: FieldSpec
  /** Undefined stands for mixed values, and null for a field that is switched off. */
  value: unknown
  onChange: Setter<unknown>
}

const fieldOf = (object: object, key: string): unknown => (object as Record<string, unknown>)[key]

export const valueOf = (object: object, { key, absent }: FieldSpec): unknown => fieldOf(object, key) ?? absent ?? null

export const appliesTo = (object: object, { needs }: FieldSpec): boolean =>
  !needs || fieldOf(object, needs) !== undefined

/** Options that fit side by side in a row. */
const MOST_SEGMENTS = 3

const Choice = <Value extends string>(props: ChoiceProps<Value>) =>
  props.options.length > MOST_SEGMENTS ? <Select {...props} /> : <Segmented {...props} />

function Control({ spec: { key: _, ...spec }, value, onChange }: FieldRowProps) {
  switch (spec.kind) {
    case 'number':
      return <NumberField {...spec} value={value as number | undefined} onChange={onChange} />
    case 'color':
      return <ColorField {...spec} value={value as Color | undefined} onChange={onChange} />
    case 'choice':
      return <Choice {...spec} value={value as string | undefined} onChange={onChange} />
    case 'switch':
      return <Switch label={spec.label} checked={value === true} onChange={onChange} />
  }
}

export function FieldRow({ spec, value, onChange }: FieldRowProps) {
  const { label, hint, switchedOn } = spec
  return (
    <Row label={label} hint={hint}>
      {switchedOn !== undefined && (
        <Switch label={label} checked={value !== null} onChange={(on) => onChange(on ? switchedOn : undefined)} />
      )}
      {value !== null && <Control spec={spec} value={value} onChange={onChange} />}
    </Row>
  )
}

interface FieldRowsProps {
  specs: readonly FieldSpec[]
  values: object
  setterOf: (key: string) => Setter<unknown>
}

export const FieldRows = ({ specs, values, setterOf }: FieldRowsProps) =>
  specs
    .filter((spec) => appliesTo(values, spec))
    .map((spec) => <FieldRow key={spec.key} spec={spec} value={valueOf(values, spec)} onChange={setterOf(spec.key)} />)
