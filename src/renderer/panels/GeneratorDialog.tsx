import { Dices } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { InputError } from '../../core/input-error'
import { generate, type Pattern, type Recipe, usualMix, usualRecipe } from '../../core/scene/generators/generate'
import { MOST_GENERATED } from '../../core/scene/generators/patterns'
import { LIMITS } from '../../core/scene/limits'
import { MATERIAL_PRESETS } from '../../core/scene/presets'
import { useCurrentMaterial } from '../state/current-material'
import { beginGesture, type Gesture, useEditor } from '../state/editor'
import { useShell } from '../state/shell'
import { Button, Dialog, IconButton, NumberField, Row, Section, Select } from '../ui'
import type { NumberRange } from '../ui/NumberField'
import { stepFor } from '../ui/number-text'
import { plural } from '../ui/plural'
import { FieldRows, type FieldSpec } from './FieldRow'

const TITLES: Record<Pattern, string> = { grid: 'Grid', ring: 'Ring', scatter: 'Scatter', cover: 'Book cover' }

const field = (key: keyof Recipe, label: string, range: NumberRange): FieldSpec => ({
  kind: 'number',
  key,
  label,
  ...range,
})

const PERCENT = { integer: true, min: 0, max: 100, step: 0.5, unit: '%', bar: true }

function layoutFields({ pattern, radius }: Recipe): FieldSpec[] {
  const length = { min: 0, nonzero: true, step: 10 * stepFor(radius) }
  const few = { integer: true, min: 1, max: 1000, step: 0.1 }
  const scatter = [
    field('count', 'Count', { integer: true, min: 1, max: MOST_GENERATED }),
    field('side', 'Area width', length),
  ]
  const fields = {
    grid: [
      field('columns', 'Columns', few),
      field('rows', 'Rows', few),
      field('layers', 'Layers', few),
      field('gap', 'Gap', { min: 0, step: stepFor(radius) }),
    ],
    ring: [field('count', 'Count', few), field('ringRadius', 'Ring radius', length)],
    scatter,
    cover: scatter,
  }
  return [
    ...fields[pattern],
    field('radius', 'Radius', { ...length, step: stepFor(radius) }),
    field('variation', 'Variation', { ...PERCENT, max: 95 }),
  ]
}

const mixFields = ({ material }: Recipe): FieldSpec[] => [
  ...(material === undefined ? [] : [field('chosen', material, PERCENT)]),
  field('matte', 'Lambertian', PERCENT),
  field('metal', 'Metal', PERCENT),
  field('glass', 'Glass', PERCENT),
]

/** A menu of more is no use. The others can be picked in the materials pane beforehand. */
const MOST_OFFERED = 100

/** The picked material and the selected sphere's come first, then the rest of the scene's, then the presets. */
function offeredMaterials(): (string | undefined)[] {
  const { scene, selection } = useEditor.getState()
  const selected = selection.slice(-1).map((index) => scene.spheres[index].material)
  const others = [...scene.materials.slice(0, MOST_OFFERED), ...MATERIAL_PRESETS].map(({ id }) => id)
  return [...new Set([undefined, useCurrentMaterial.getState().id, ...selected, ...others])]
}

const close = () => useShell.setState({ generator: undefined })

/** The preview is a gesture on the scene itself, so that keeping it is one undo step and leaving it is none. */
function Generator({ pattern }: { pattern: Pattern }) {
  const [recipe, setRecipe] = useState(() =>
    usualRecipe(pattern, useEditor.getState().scene, useCurrentMaterial.getState().id),
  )
  const [offered] = useState(offeredMaterials)
  const [outcome, setOutcome] = useState({ count: 0, text: '' })
  const gesture = useRef<Gesture>(undefined)

  useEffect(() => {
    const preview = (gesture.current = beginGesture(TITLES[pattern], close))
    return () => preview.cancel()
  }, [pattern])

  useEffect(() => {
    gesture.current?.update(({ scene: before }) => {
      try {
        const { scene, selection } = generate(before, recipe)
        const count = selection.length
        const isShort = pattern !== 'grid' && count < recipe.count
        const text = isShort ? `Room for only ${count.toLocaleString('en-US')}` : plural(count, 'sphere')
        setOutcome({ count, text })
        return { scene, selection: [] }
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        setOutcome({ count: 0, text: error.message })
        return {}
      }
    })
  }, [pattern, recipe])

  function create() {
    // Outlines would have hidden the preview, so the new spheres are selected only now.
    if (pattern !== 'cover') gesture.current?.update(({ scene }) => generate(scene, recipe))
    gesture.current?.commit()
  }

  const setterOf = (key: string) => (value: unknown) => setRecipe((old) => ({ ...old, [key]: value }))
  const choose = (material?: string) => setRecipe((old) => ({ ...old, material, ...usualMix(material) }))
  const footer = (
    <>
      <span className="hint spacer" role="status">
        {outcome.text}
      </span>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" autoFocus disabled={outcome.count === 0 && outcome.text !== ''} onClick={create}>
        Create
      </Button>
    </>
  )
  return (
    <Dialog title={TITLES[pattern]} placement="side" className="generator" onClose={close} footer={footer}>
      <Section title="Layout">
        <FieldRows specs={layoutFields(recipe)} values={recipe} setterOf={setterOf} />
        <Row label="Seed">
          <NumberField
            label="Seed"
            integer
            min={0}
            max={LIMITS.seed}
            step={0.1}
            value={recipe.seed}
            onChange={setterOf('seed')}
          />
          <IconButton
            icon={Dices}
            data-repeats
            label="Shuffle"
            onClick={() => setterOf('seed')((recipe.seed + 1) % LIMITS.seed)}
          />
        </Row>
      </Section>
      <Section title="Mix of materials">
        <Row label="Material">
          <Select
            label="Material"
            options={offered.map((id, index) => ({ value: String(index), label: id ?? 'Assorted' }))}
            value={String(offered.indexOf(recipe.material))}
            onChange={(index) => choose(offered[Number(index)])}
          />
        </Row>
        <FieldRows specs={mixFields(recipe)} values={recipe} setterOf={setterOf} />
      </Section>
    </Dialog>
  )
}

export function GeneratorDialog() {
  const pattern = useShell((state) => state.generator)
  return pattern && <Generator key={pattern} pattern={pattern} />
}
