import { commonValue, renameSpheres, setCoordinate, setRadius } from '../../../core/scene/edits'
import { sphereLabel } from '../../../core/scene/names'
import type { Sphere } from '../../../core/scene/types'
import { useEditor } from '../../state/editor'
import { undoable } from '../../state/undoable'
import { ActionButton, Hint, NumberField, Row, Section, TextField } from '../../ui'
import { stepFor } from '../../ui/number-text'
import { plural } from '../../ui/plural'
import { AXES } from '../../ui/VectorField'

const rename = undoable<string>('Rename', ({ scene, selection }, name) => renameSpheres(scene, selection, name))

const move = (axis: number, next: (old: number, value: number) => number) =>
  undoable<number>('Move', ({ scene, selection }, value) =>
    setCoordinate(scene, selection, axis, (old) => next(old, value)),
  )

const resize = (next: (old: number, value: number) => number) =>
  undoable<number>('Resize', ({ scene, selection }, value) => setRadius(scene, selection, (old) => next(old, value)))

const TOOLS = ['edit.dropToSurface', 'edit.hide', 'edit.lock', 'edit.duplicate', 'edit.delete']

export function SphereSection() {
  const spheres = useEditor((state) => state.scene.spheres)
  const ids = useEditor((state) => state.identities.ids)
  const selection = useEditor((state) => state.selection)
  const common = <Value,>(read: (sphere: Sphere) => Value) => commonValue(selection, (index) => read(spheres[index]))
  const last = selection.at(-1)!
  const isOne = selection.length === 1
  const radius = common((sphere) => sphere.radius)
  const step = stepFor(spheres[last].radius)
  return (
    <Section
      title={isOne ? 'Sphere' : plural(selection.length, 'sphere')}
      tools={TOOLS.map((id) => (
        <ActionButton key={id} action={id} />
      ))}
    >
      <Row label="Name">
        <TextField
          label="Name"
          value={common((sphere) => sphere.name) ?? ''}
          placeholder={isOne ? sphereLabel(spheres[last], ids[last]) : 'Mixed'}
          onCommit={rename}
        />
      </Row>
      <Row label="Radius">
        {/* Dragging mixed radii scales them all by one factor. */}
        <NumberField
          label="Radius"
          nonzero
          step={radius === undefined ? 0.01 : step}
          value={radius}
          onChange={resize((_, value) => value)}
          onShift={resize((old, shift) => old * Math.exp(shift))}
        />
      </Row>
      {radius !== undefined && radius < 0 && (
        <Hint>A negative radius turns the surface inward: a cavity in glass.</Hint>
      )}
      <Row label="Position" wide>
        {AXES.map((name, axis) => (
          <NumberField
            key={name}
            label={`Position ${name}`}
            prefix={name}
            step={step}
            value={common((sphere) => sphere.center[axis])}
            onChange={move(axis, (_, value) => value)}
            onShift={move(axis, (old, shift) => old + shift)}
          />
        ))}
      </Row>
    </Section>
  )
}
