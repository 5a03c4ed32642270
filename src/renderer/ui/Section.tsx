import type { ReactNode } from 'react'

/** A titled group of rows in a panel, with optional buttons beside the title. */
export const Section = ({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) => (
  <div className="section" role="group" aria-label={title}>
    <div className="section-head">
      <h2 className="truncate">{title}</h2>
      {tools}
    </div>
    {children}
  </div>
)

interface RowProps {
  label: string
  hint?: string
  /** Puts the caption above, to leave the controls the whole width. */
  wide?: boolean
  children: ReactNode
}

/** A caption with its controls, which carry labels of their own. */
export const Row = ({ label, hint, wide, children }: RowProps) => (
  <div className={wide ? 'row wide' : 'row'}>
    <span className="muted truncate" title={hint}>
      {label}
    </span>
    <div className="row-controls">{children}</div>
  </div>
)

export const Hint = ({ children }: { children: ReactNode }) => <p className="hint">{children}</p>
