import type { Adjustment } from './setter'

const PIXELS_BEFORE_DRAG = 3

/** Shift takes ten steps at a time, and Alt a tenth of one. */
export const paceOf = (event: { shiftKey: boolean; altKey: boolean }): number =>
  event.shiftKey ? 10 : event.altKey ? 0.1 : 1

/** Follows a press: a sideways drag feeds its distance in steps to an adjustment, and anything less is a click. */
export function scrub(
  press: PointerEvent,
  element: HTMLElement,
  begin: (onEnd: () => void) => Adjustment<number>,
  onClick: () => void,
): void {
  const listening = new AbortController()
  const options = { signal: listening.signal, capture: true }
  let adjustment: Adjustment<number> | undefined
  let lastX = press.clientX
  let steps = 0
  const move = (event: PointerEvent) => {
    if (!adjustment && Math.abs(event.clientX - lastX) < PIXELS_BEFORE_DRAG) return
    adjustment ??= begin(() => listening.abort())
    steps += (event.clientX - lastX) * paceOf(event)
    lastX = event.clientX
    adjustment.update(event.altKey ? Math.round(steps * 10) / 10 : Math.round(steps))
  }
  const end = (how: 'commit' | 'cancel') => {
    listening.abort()
    if (adjustment) adjustment[how]()
    else if (how === 'commit') onClick()
  }
  const cancelOnEscape = (event: KeyboardEvent) => {
    if (event.key !== 'Escape') return
    event.stopPropagation()
    end('cancel')
  }
  element.setPointerCapture(press.pointerId)
  window.addEventListener('pointermove', move, options)
  window.addEventListener('pointerup', () => end('commit'), options)
  window.addEventListener('pointercancel', () => end('cancel'), options)
  window.addEventListener('keydown', cancelOnEscape, options)
}
