import type { Color } from '../../core/color'
import { ColorField, NumberField, Row, Segmented, Select, Switch } from '../ui'
import type { NumberRange } from '../ui/NumberField'
import type { ChoiceProps } from '../ui/Select'
import type { Setter } from '../ui/setter'

/** Describes the control for one field of an object, so that a panel can be a table of them. */
export type FieldSpec = { readonly key: string; readonly label: string; readonly hint?: string } & (
  | ({ readonly kind: 'number' } & NumberRange)
  | { readonly kind: 'color'; readonly radiant?: boolean }
  | { readonly kind: 'choice'; readonly options: ChoiceProps<string>['options'] }
  | { readonly kind: 'switch' }
)

interface FieldRowProps {
  spec: FieldSpec
  /** Undefined stands for mixed values. */
  value: unknown
  onChange: Setter<unknown>
}

export const fieldOf = (object: object, key: string): unknown => (object as Record<string, unknown>)[key]

/** Options that fit side by side in a row. */
const MOST_SEGMENTS = 3

export const Choice = <Value extends string>(props: ChoiceProps<Value>) =>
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

export const FieldRow = (props: FieldRowProps) => (
  <Row label={props.spec.label} hint={props.spec.hint}>
    <Control {...props} />
  </Row>
)

interface FieldRowsProps {
  specs: readonly FieldSpec[]
  values: object
  setterOf: (key: string) => Setter<unknown>
}

export const FieldRows = ({ specs, values, setterOf }: FieldRowsProps) =>
  specs.map((spec) => (
    <FieldRow key={spec.key} spec={spec} value={fieldOf(values, spec.key)} onChange={setterOf(spec.key)} />
  ))
