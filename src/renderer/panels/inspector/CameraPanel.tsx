import { focusDistanceOf } from '../../../core/scene/camera-frame'
import { focalLengthOf, verticalFovOf } from '../../../core/scene/settings'
import type { Camera } from '../../../core/scene/types'
import { distance } from '../../../core/vector'
import { useEditor } from '../../state/editor'
import { settersOf } from '../../state/undoable'
import { ActionButton, Hint, NumberField, Row, Section, Switch, VectorField } from '../../ui'
import { stepFor } from '../../ui/number-text'
import { mapSetter } from '../../ui/setter'

const set = settersOf<Camera>('camera', 'Change camera')

const FOV = { min: 0.01, max: 179 }

export function CameraPanel() {
  const camera = useEditor((state) => state.scene.camera)
  const step = stepFor(distance(camera.position, camera.target) / 4)
  const focusDistance = focusDistanceOf(camera)
  return (
    <>
      <Section title="Lens">
        <Row label="Field of view" hint="Over the picture’s height">
          <NumberField
            label="Field of view"
            unit="°"
            {...FOV}
            step={0.2}
            value={camera.verticalFov}
            onChange={set('verticalFov')}
          />
        </Row>
        <Row label="Focal length" hint="On a full-frame sensor, 24 mm high">
          <NumberField
            label="Focal length"
            unit="mm"
            min={focalLengthOf(FOV.max)}
            max={focalLengthOf(FOV.min)}
            step={0.5}
            value={Math.round(10 * focalLengthOf(camera.verticalFov)) / 10}
            onChange={mapSetter(set('verticalFov'), verticalFovOf)}
          />
        </Row>
      </Section>
      <Section title="Depth of field">
        <Row label="Aperture" hint="The lens’s diameter">
          <NumberField label="Aperture" min={0} step={step / 5} value={camera.aperture} onChange={set('aperture')} />
        </Row>
        <Row label="Focus" hint="The distance to the plane that is sharp">
          <NumberField
            label="Focus distance"
            nonzero
            min={0}
            step={step}
            value={focusDistance}
            onChange={set('focusDistance')}
          />
          <ActionButton action="tool.focus" />
        </Row>
        <Row label="On target" hint="Keeps the focus on the point that the camera looks at">
          <Switch
            label="Focus on target"
            checked={camera.focusDistance === undefined}
            onChange={(on) => set('focusDistance')(on ? undefined : focusDistance)}
          />
        </Row>
        {camera.aperture === 0 && <Hint>Everything is sharp until you open the aperture.</Hint>}
      </Section>
      <Section title="Placement">
        <Row label="Position" wide>
          <VectorField label="Camera position" step={step} value={camera.position} onChange={set('position')} />
        </Row>
        <Row label="Target" wide>
          <VectorField label="Camera target" step={step} value={camera.target} onChange={set('target')} />
        </Row>
        <Row label="Up" wide>
          <VectorField label="Camera up" value={camera.up} onChange={set('up')} />
        </Row>
      </Section>
    </>
  )
}
