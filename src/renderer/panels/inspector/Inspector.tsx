import { Tabs } from 'radix-ui'
import { useShell } from '../../state/shell'
import { CameraPanel } from './CameraPanel'
import { OutputPanel } from './OutputPanel'
import { SelectionPanel } from './SelectionPanel'
import { SkyPanel } from './SkyPanel'

const TABS = [
  { id: 'selection', label: 'Selection', Panel: SelectionPanel },
  { id: 'camera', label: 'Camera', Panel: CameraPanel },
  { id: 'sky', label: 'Sky', Panel: SkyPanel },
  { id: 'output', label: 'Output', Panel: OutputPanel },
]

export function Inspector() {
  const tab = useShell((state) => state.inspectorTab)
  return (
    <Tabs.Root asChild value={tab} onValueChange={(inspectorTab) => useShell.setState({ inspectorTab })}>
      <section className="panel" aria-label="Inspector">
        <Tabs.List className="tabs" aria-label="Inspector">
          {TABS.map(({ id, label }) => (
            <Tabs.Trigger key={id} value={id}>
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {TABS.map(({ id, Panel }) => (
          <Tabs.Content key={id} value={id} className="panel-scroll">
            <Panel />
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  )
}
