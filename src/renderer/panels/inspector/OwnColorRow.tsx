import type { Color } from '../../../core/color'
import { updateSpheres } from '../../../core/scene/edits'
import { materialOf } from '../../../core/scene/material-lookup'
import { mainColorOf } from '../../../core/scene/own-color'
import type { Scene, Sphere } from '../../../core/scene/types'
import { undoable } from '../../state/undoable'
import { ColorField, Row, Switch } from '../../ui'

const isSame = (color?: Color, other?: Color) =>
  color === other || (!!color && !!other && color.every((channel, index) => channel === other[index]))

const recolor = <Value,>(next: (value: Value, sphere: Sphere, scene: Scene) => Color | undefined) =>
  undoable<Value>('Change colour', ({ scene, selection }, value) =>
    updateSpheres(scene, selection, (sphere) => {
      const color = next(value, sphere, scene)
      return isSame(color, sphere.color) ? sphere : { ...sphere, color }
    }),
  )

const setColor = recolor<Color>((color) => color)
/** Each sphere starts from its material's colour, so that the switch alone changes no picture. */
const setSwitch = recolor<boolean>((on, sphere, scene) => (on ? mainColorOf(materialOf(scene, sphere)) : undefined))

const LABEL = 'Own colour'

/** `colors` has an entry for each selected sphere. */
export function OwnColorRow({ colors, radiant }: { colors: readonly (Color | undefined)[]; radiant: boolean }) {
  const isOn = colors.some(Boolean)
  const shared = isOn && colors.every((color) => isSame(color, colors[0])) ? colors[0] : undefined
  return (
    <Row label={LABEL} hint="For the selection alone, in place of the material’s colour or tint">
      <Switch label={LABEL} checked={isOn} onChange={setSwitch} />
      {isOn && <ColorField label={LABEL} value={shared} onChange={setColor} radiant={radiant} />}
    </Row>
  )
}
