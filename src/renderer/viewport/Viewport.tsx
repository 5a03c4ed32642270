export const Viewport = () => <section aria-label="Viewport" style={{ height: '100%' }} />
