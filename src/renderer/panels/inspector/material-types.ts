import { DEFAULT_CHECKER_SIZE, DEFAULT_TINT_DISTANCE } from '../../../core/scene/defaults'
import type { Material } from '../../../core/scene/types'
import type { FieldSpec } from '../FieldRow'

interface MaterialType {
  readonly label: string
  readonly fields: readonly FieldSpec[]
}

const COLOR: FieldSpec = { kind: 'color', key: 'color', label: 'Colour' }

const FRACTION = { kind: 'number', min: 0, max: 1, step: 0.005, bar: true, absent: 0 } as const
const LENGTH = { kind: 'number', min: 0, nonzero: true, step: 0.01 } as const

/** What the inspector shows for each type of material. A field that several types have must be the same object. */
export const MATERIAL_TYPES: Record<Material['type'], MaterialType> = {
  lambertian: {
    label: 'Lambertian',
    fields: [
      COLOR,
      { ...FRACTION, key: 'coat', label: 'Clear coat', hint: 'A polished layer on top, as on a billiard ball' },
      {
        kind: 'color',
        key: 'checkerColor',
        label: 'Checker',
        hint: 'Squares of a second colour, as seen from above',
        switchedOn: [0.04, 0.04, 0.05],
      },
      { ...LENGTH, key: 'checkerSize', label: 'Square size', needs: 'checkerColor', absent: DEFAULT_CHECKER_SIZE },
    ],
  },
  metal: {
    label: 'Metal',
    fields: [COLOR, { ...FRACTION, key: 'fuzz', label: 'Fuzz', hint: '0 is a mirror; more blurs the reflection' }],
  },
  glass: {
    label: 'Glass',
    fields: [
      {
        kind: 'color',
        key: 'tint',
        label: 'Tint',
        hint: 'Colours the glass, more deeply where it is thick',
        switchedOn: [0.2, 0.65, 0.8],
      },
      {
        ...LENGTH,
        key: 'tintDistance',
        label: 'Tint distance',
        hint: 'The thickness of glass that turns white light into the tint',
        needs: 'tint',
        absent: DEFAULT_TINT_DISTANCE,
      },
      { ...FRACTION, key: 'frost', label: 'Frost', hint: '0 is polished; more blurs what shows through' },
      {
        kind: 'number',
        key: 'ior',
        label: 'Index',
        hint: 'Index of refraction: water 1.33, glass 1.5, diamond 2.42',
        min: 0.001,
        max: 1000,
        step: 0.005,
      },
      {
        kind: 'choice',
        key: 'fresnel',
        label: 'Fresnel',
        hint: 'Schlick’s approximation, as in the book, or the exact equations',
        options: [
          { value: 'schlick', label: 'Schlick' },
          { value: 'exact', label: 'Exact' },
        ],
      },
    ],
  },
  light: {
    label: 'Light',
    fields: [
      COLOR,
      {
        kind: 'number',
        key: 'strength',
        label: 'Strength',
        hint: '1 is as bright as a white sky. A smaller lamp needs more.',
        min: 0,
        step: 0.2,
      },
    ],
  },
}
