import { colorToHex, hexToColor } from '../../../core/color'
import { skySchemas } from '../../../core/project/schema'
import { DEFAULT_SKY } from '../../../core/scene/defaults'
import { setSettings } from '../../../core/scene/settings'
import type { GradientSky, Sky } from '../../../core/scene/types'
import { useEditor } from '../../state/editor'
import { settersOf, undoable } from '../../state/undoable'
import { Hint, Row, Section } from '../../ui'
import { Choice, FieldRows, type FieldSpec } from '../FieldRow'

const radiance = (key: string, label: string): FieldSpec => ({ kind: 'color', key, label, radiant: true })

const ENVIRONMENT_FIELDS: FieldSpec[] = [
  { kind: 'number', key: 'rotation', label: 'Rotation', min: -360, max: 360, step: 1 },
  { kind: 'number', key: 'strength', label: 'Strength', min: 0, max: 1e9, step: 0.01 },
]
const UNTURNED = { rotation: 0, strength: 1 }

const SKY_TYPES: Record<Sky['type'], { label: string; initial: Sky; fields: readonly FieldSpec[] }> = {
  gradient: { label: 'Gradient', initial: DEFAULT_SKY, fields: [radiance('top', 'Top'), radiance('bottom', 'Bottom')] },
  solid: { label: 'Solid', initial: { type: 'solid', color: [0.8, 0.8, 0.8] }, fields: [radiance('color', 'Colour')] },
  studio: { label: 'Studio', initial: { type: 'studio', ...UNTURNED }, fields: ENVIRONMENT_FIELDS },
  daylight: { label: 'Daylight', initial: { type: 'daylight', ...UNTURNED }, fields: ENVIRONMENT_FIELDS },
  sunset: { label: 'Sunset', initial: { type: 'sunset', ...UNTURNED }, fields: ENVIRONMENT_FIELDS },
  image: { label: 'Image', initial: { type: 'image', path: '', ...UNTURNED }, fields: ENVIRONMENT_FIELDS },
}

const TYPE_OPTIONS = Object.entries(SKY_TYPES).map(([value, { label }]) => ({ value: value as Sky['type'], label }))

const gradient = (top: string, bottom: string): GradientSky => ({
  type: 'gradient',
  top: hexToColor(top)!,
  bottom: hexToColor(bottom)!,
})

const PRESETS = Object.entries({
  Day: DEFAULT_SKY,
  Overcast: gradient('#f4f5f7', '#c5c9d0'),
  Dawn: gradient('#c6d4fa', '#ffe6cf'),
  Dusk: gradient('#8491d8', '#ffc08f'),
})

/** The sky that was last left for one of another type, so that going back finds it again. */
const formerSkies = new Map<Sky['type'], Sky>()

const setSky = undoable<Sky>('Change sky', ({ scene }, sky) => {
  formerSkies.set(scene.sky.type, scene.sky)
  const { shape } = skySchemas[scene.sky.type]
  const unknownFields = Object.entries(scene.sky).filter(([key]) => !Object.hasOwn(shape, key))
  return setSettings(scene, 'sky', { ...sky, ...Object.fromEntries(unknownFields) })
})

useEditor.subscribe(({ documentId }, before) => documentId !== before.documentId && formerSkies.clear())

const setterOf = settersOf<Record<string, unknown>>('sky', 'Change sky')

export function SkyPanel() {
  const sky = useEditor((state) => state.scene.sky)
  return (
    <>
      <Section title="Sky">
        <Row label="Type">
          <Choice
            label="Sky type"
            options={TYPE_OPTIONS}
            value={sky.type}
            onChange={(type) => setSky(formerSkies.get(type) ?? SKY_TYPES[type].initial)}
          />
        </Row>
        <FieldRows specs={SKY_TYPES[sky.type].fields} values={sky} setterOf={setterOf} />
        <Hint>The sky is the background, and it lights the scene.</Hint>
      </Section>
      <Section title="Presets">
        <div className="sky-presets">
          {PRESETS.map(([name, preset]) => (
            <button key={name} type="button" onClick={() => setSky(preset)}>
              <span
                style={{ background: `linear-gradient(${colorToHex(preset.top)}, ${colorToHex(preset.bottom)})` }}
              />
              {name}
            </button>
          ))}
        </div>
      </Section>
    </>
  )
}
