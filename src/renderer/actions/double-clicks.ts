// Many people double-click everything. The second click must not act on what the first one opened or uncovered, nor
// run a command again.

/** What counts as one thing to click on, whichever part of it is hit. */
const CONTROLS = 'button, .field, [role=application], [role=row], [role=option], .viewer-frame'
/** The buttons that people mean to press twice. */
const REPEATING = '[data-repeats], [aria-pressed], [role=switch]'
/** Pointer events carry no count of clicks, so theirs is found from the systems' usual limits. */
const DOUBLE = { milliseconds: 500, pixels: 4 }

export function guardDoubleClicks(): void {
  let last: { press: PointerEvent; control: Element } | undefined
  /** Whether the latest press would do harm as a second click, and whether it looks like one. */
  let [mustBeFirst, isStray] = [false, false]

  const listen = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
    window.addEventListener(type, listener, { capture: true })

  listen('pointerdown', (press) => {
    const target = press.target as Element
    const control = target.closest(CONTROLS) ?? target
    mustBeFirst = control !== last?.control || (control.matches('button') && !control.matches(REPEATING))
    isStray = mustBeFirst && last !== undefined && follows(press, last.press)
    last = { press, control }
    if (isStray) press.stopImmediatePropagation()
  })
  listen('pointerup', (event) => isStray && event.stopImmediatePropagation())
  listen('keydown', () => (last = undefined))
  for (const type of ['mousedown', 'mouseup', 'click', 'dblclick'] as const) {
    listen(type, (event) => {
      if (!mustBeFirst || event.detail < 2) return
      event.preventDefault()
      event.stopImmediatePropagation()
    })
  }
}

const follows = (press: PointerEvent, first: PointerEvent) =>
  press.button === first.button &&
  press.timeStamp - first.timeStamp < DOUBLE.milliseconds &&
  Math.hypot(press.clientX - first.clientX, press.clientY - first.clientY) <= DOUBLE.pixels
