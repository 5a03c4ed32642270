import fc from 'fast-check'

const SPLICES = ['', '"', '{', '[', ']', ',', '-', '0', '1e999', '0.5', 'null', '\\', '\0', '\ufeff', '"__proto__":']

/** A JSON file's bytes with a few cut out, changed or put in. */
export const mutationsOf = (text: string) =>
  fc
    .array(
      fc.tuple(
        fc.nat(text.length),
        fc.nat(6),
        fc.oneof(fc.constantFrom(...SPLICES), fc.uint8Array({ minLength: 1, maxLength: 1 })),
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((changes) =>
      changes.reduce(
        (bytes, [at, cut, added]) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + cut)]),
        Buffer.from(text),
      ),
    )
