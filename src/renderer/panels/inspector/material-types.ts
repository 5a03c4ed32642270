import type { Material } from '../../../core/scene/types'
import type { FieldSpec } from '../FieldRow'

interface MaterialType {
  readonly label: string
  readonly fields: readonly FieldSpec[]
}

const COLOR: FieldSpec = { kind: 'color', key: 'color', label: 'Colour' }

/** What the inspector shows for each type of material. A field that several types have must be the same object. */
export const MATERIAL_TYPES: Record<Material['type'], MaterialType> = {
  lambertian: { label: 'Lambertian', fields: [COLOR] },
  metal: {
    label: 'Metal',
    fields: [
      COLOR,
      {
        kind: 'number',
        key: 'fuzz',
        label: 'Fuzz',
        hint: '0 is a mirror; more blurs the reflection',
        min: 0,
        max: 1,
        step: 0.005,
        bar: true,
      },
    ],
  },
  light: {
    label: 'Light',
    fields: [COLOR, { kind: 'number', key: 'strength', label: 'Strength', min: 0, max: 1e9, step: 0.1 }],
  },
  glass: {
    label: 'Glass',
    fields: [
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
}
