import { TextList } from '../hash-index'
import type { Material } from '../scene/types'
import type { Element } from './elements'

/** Numbers what rows say about their material, apart from its colour: a kind is a name, and what is meant by it. */
export class Kinds {
  readonly names = new TextList()
  /** For each kind. */
  readonly elements: (Element | undefined)[] = []
  readonly definitions: (Material | undefined)[] = []
  /** For each kind that was not the first with its name, the one that was. */
  readonly namesakes = new Map<number, number>()
  /** The names in the material column that are spelled out in more than one way. */
  readonly redefined = new Set<string>()
  private readonly byDefinition = new Map<string, number>()
  /** By the first kind with the name. */
  private readonly latest = new Map<number, number>()

  /**
   * For a row with a name in the material column. An export spells a material out once, so with no `definition` it
   * takes the nearest above, or else the first below: exports can be joined or sorted.
   */
  named(name: string, definition: Material | undefined): number {
    const first = this.firstCalled(name)
    const original = this.definitions[first]
    if (!definition) return this.latest.get(first) ?? first
    if (!original) {
      this.definitions[first] = definition
      return first
    }
    if (!this.latest.has(first)) this.byDefinition.set(JSON.stringify(original), first)
    const kind = this.definedAs(definition, first)
    if (kind !== first) this.redefined.add(name)
    this.latest.set(first, kind)
    return kind
  }

  /** For any other row. Its `definition` is its own, and says nothing of other rows. */
  unnamed(label: string, element: Element | undefined, definition: Material | undefined): number {
    const first = this.firstCalled(label, element)
    return definition ? this.definedAs(definition, first) : first
  }

  isDefined(name: string): boolean {
    return this.definitions[this.firstCalled(name)] !== undefined
  }

  private firstCalled(name: string, element?: Element): number {
    const kind = this.names.place(name)
    if (kind === this.elements.length) this.add(element, undefined)
    return kind
  }

  private definedAs(definition: Material, first: number): number {
    const key = JSON.stringify(definition)
    let kind = this.byDefinition.get(key)
    if (kind === undefined) {
      kind = this.names.repeat(first)
      this.add(undefined, definition)
      this.byDefinition.set(key, kind)
      this.namesakes.set(kind, first)
    }
    return kind
  }

  private add(element: Element | undefined, definition: Material | undefined): void {
    this.elements.push(element)
    this.definitions.push(definition)
  }
}
