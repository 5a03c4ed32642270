/** A value being dragged. It may show any number of values before it ends one way or the other. */
export interface Adjustment<Value> {
  update(value: Value): void
  commit(): void
  cancel(): void
}

/** What a control calls with a new value. With `begin`, a drag goes through one adjustment instead of many calls. */
export type Setter<Value> = ((value: Value) => void) & { begin?: (onEnd: () => void) => Adjustment<Value> }

/** `onEnd` runs however the adjustment ends, which may be from outside. */
export function beginAdjusting<Value>(setter: Setter<Value>, initial: Value, onEnd: () => void): Adjustment<Value> {
  if (setter.begin) return setter.begin(onEnd)
  const cancel = () => {
    setter(initial)
    onEnd()
  }
  return { update: setter, commit: onEnd, cancel }
}

/** A setter for one view of a value, such as a colour's red channel. */
export function mapSetter<Part, Whole>(setter: Setter<Whole>, toWhole: (part: Part) => Whole): Setter<Part> {
  const mapped: Setter<Part> = (part) => setter(toWhole(part))
  const { begin } = setter
  if (!begin) return mapped
  mapped.begin = (onEnd) => {
    const adjustment = begin(onEnd)
    return { ...adjustment, update: (part) => adjustment.update(toWhole(part)) }
  }
  return mapped
}
