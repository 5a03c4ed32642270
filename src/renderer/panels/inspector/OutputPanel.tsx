import { RectangleHorizontal, RectangleVertical } from 'lucide-react'
import { LIMITS } from '../../../core/scene/limits'
import { setSettings } from '../../../core/scene/settings'
import type { RenderSettings } from '../../../core/scene/types'
import { useEditor } from '../../state/editor'
import { settersOf, undoable } from '../../state/undoable'
import { IconButton, NumberField, Row, Section, Select } from '../../ui'
import { FieldRows, type FieldSpec } from '../FieldRow'

const SIZES = [
  { name: 'Small', width: 640, height: 360 },
  { name: 'HD', width: 1280, height: 720 },
  { name: 'Full HD', width: 1920, height: 1080 },
  { name: 'QHD', width: 2560, height: 1440 },
  { name: '4K', width: 3840, height: 2160 },
  { name: '8K', width: 7680, height: 4320 },
  { name: 'Square', width: 1080, height: 1080 },
  { name: 'Portrait', width: 1080, height: 1350 },
].map(({ name, ...size }) => ({ value: name, label: `${name} · ${size.width} × ${size.height}`, size }))

const QUALITY: readonly FieldSpec[] = [
  {
    kind: 'number',
    key: 'samples',
    label: 'Samples',
    hint: 'Paths for each pixel: more give less noise',
    integer: true,
    min: 1,
    max: LIMITS.samples,
  },
  {
    kind: 'number',
    key: 'maxDepth',
    label: 'Max depth',
    hint: 'The most segments that a path may have',
    integer: true,
    min: 1,
    max: LIMITS.maxDepth,
  },
  {
    kind: 'number',
    key: 'seed',
    label: 'Seed',
    hint: 'Another seed gives other noise',
    integer: true,
    min: 0,
    max: LIMITS.seed,
  },
]

const setterOf = settersOf<Record<string, unknown>>('render', 'Change output')

const setFields = undoable<Partial<RenderSettings>>('Change output', ({ scene }, fields) =>
  setSettings(scene, 'render', { ...scene.render, ...fields }),
)

const longestSideBeside = (other: number) => Math.min(LIMITS.imageSide, Math.floor(LIMITS.pixels / other))

export function OutputPanel() {
  const render = useEditor((state) => state.scene.render)
  const { width, height } = render
  const preset = SIZES.find(({ size }) => size.width === width && size.height === height)
  return (
    <>
      <Section title="Picture">
        <Row label="Size">
          <Select
            label="Size"
            placeholder="Custom"
            options={SIZES}
            value={preset?.value}
            onChange={(name) => setFields(SIZES.find(({ value }) => value === name)!.size)}
          />
        </Row>
        <Row label="Pixels">
          <NumberField
            label="Width"
            prefix="W"
            integer
            min={1}
            max={longestSideBeside(height)}
            value={width}
            onChange={setterOf('width')}
          />
          <NumberField
            label="Height"
            prefix="H"
            integer
            min={1}
            max={longestSideBeside(width)}
            value={height}
            onChange={setterOf('height')}
          />
          <IconButton
            label="Swap sides"
            icon={width > height ? RectangleVertical : RectangleHorizontal}
            onClick={() => setFields({ width: height, height: width })}
          />
        </Row>
      </Section>
      <Section title="Quality">
        <FieldRows specs={QUALITY} values={render} setterOf={setterOf} />
      </Section>
    </>
  )
}
