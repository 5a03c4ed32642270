import { ActionButton } from '../ui'

export const RenderButton = () => <ActionButton action="render.start" variant="primary" showLabel />
