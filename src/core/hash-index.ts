/** Differs between runs, so that no file can be made to collide. Nothing but speed depends on it. */
export const HASH_START = Math.floor(Math.random() * 2 ** 31)

/** Adds 32 bits to a hash. */
export function stir(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits, 0x9e3779b1)
  return product ^ (product >>> 15)
}

export function hashOfText(text: string): number {
  let hash = HASH_START
  for (let at = 0; at < text.length; at++) hash = stir(hash, text.charCodeAt(at))
  return hash
}

/**
 * Finds items by a key, in a list that is kept elsewhere. Imported data may have a million names or colours, and a
 * `Map` of that many takes a second to fill, and burdens the garbage collector. This is one array of numbers.
 */
export class HashIndex<Key> {
  /** Open addressing, at most half full. A slot is a hash, and its item's index plus one. */
  private slots: Int32Array
  private size = 0

  constructor(
    private readonly hashOf: (key: Key) => number,
    private readonly isKeyOf: (index: number, key: Key) => boolean,
    expected = 0,
  ) {
    this.slots = new Int32Array(2 ** (34 - Math.clz32(expected)))
  }

  /** -1 if no item has the key. */
  indexOf(key: Key): number {
    return this.slots[this.placeOf(key, this.hashOf(key)) + 1] - 1
  }

  /** The index of the item that has the key. If none has, the item at `index` does from now on. */
  claim(key: Key, index: number): number {
    const { slots } = this
    const hash = this.hashOf(key)
    const place = this.placeOf(key, hash)
    if (slots[place + 1] !== 0) return slots[place + 1] - 1
    slots[place] = hash
    slots[place + 1] = index + 1
    if (4 * ++this.size > slots.length) this.grow()
    return index
  }

  private placeOf(key: Key, hash: number): number {
    const { slots } = this
    const last = slots.length - 2
    let place = hash & last
    while (slots[place + 1] !== 0 && !(slots[place] === hash && this.isKeyOf(slots[place + 1] - 1, key)))
      place = (place + 2) & last
    return place
  }

  private grow(): void {
    const old = this.slots
    const slots = (this.slots = new Int32Array(2 * old.length))
    const last = slots.length - 2
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue
      let place = old[from] & last
      while (slots[place + 1] !== 0) place = (place + 2) & last
      slots[place] = old[from]
      slots[place + 1] = old[from + 1]
    }
  }
}

/** Texts, in the order in which they came. */
export class TextList {
  readonly texts: string[] = []
  private readonly index = new HashIndex(hashOfText, (at, text: string) => this.texts[at] === text)

  /** The text's index. A new one goes to the end. */
  place(text: string): number {
    const at = this.index.claim(text, this.texts.length)
    if (at === this.texts.length) this.texts.push(text)
    return at
  }

  /** Adds the text at `index` once more, and gives the new index. `place` still finds the first. */
  repeat(index: number): number {
    return this.texts.push(this.texts[index]) - 1
  }

  has(text: string): boolean {
    return this.index.indexOf(text) >= 0
  }
}
