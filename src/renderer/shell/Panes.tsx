import { Fragment, type ReactNode } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'

interface Pane {
  readonly id: string
  readonly content: ReactNode
  /** In pixels. The pane with no size takes the rest. */
  readonly size?: number
  readonly minSize: number
}

interface PanesProps {
  id: string
  orientation: 'horizontal' | 'vertical'
  panes: readonly Pane[]
}

/** Resizable panes that remember their sizes. */
export function Panes({ id, orientation, panes }: PanesProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id: `v1-${id}`, onlySaveAfterUserInteractions: true })
  return (
    <Group id={id} orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {panes.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && (
            <Separator className="splitter" aria-label={`Resize ${pane.size ? pane.id : panes[index - 1].id}`} />
          )}
          <Panel
            id={`${pane.id}-pane`}
            className="pane"
            style={{ overflow: 'hidden' }}
            defaultSize={pane.size}
            minSize={pane.minSize}
            groupResizeBehavior={pane.size ? 'preserve-pixel-size' : 'preserve-relative-size'}
          >
            {pane.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  )
}
