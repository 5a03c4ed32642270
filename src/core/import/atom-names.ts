import { findElement } from './elements'

const AMINO_ACID =
  /^(ALA|ARG|ASN|ASP|CY[SXM]|GL[NUY]|HI[SDEP]|HS[DEP]|ILE|LEU|LYS|MET|MSE|PHE|PRO|SER|THR|TRP|TYR|VAL)$/
const CHARMM_IONS = new Map(Object.entries({ SOD: 'Na', POT: 'K', CLA: 'Cl', CAL: 'Ca', CES: 'Cs', LIT: 'Li' }))
const ORGANIC = /^[CHNOPS]/
/** Symbols that begin as an organic atom's name does, but that no usual naming scheme gives to one. */
const NEVER_ORGANIC = /^(CL|CU|NI|PT|SE|SI)$/
const COBALAMIN = /^(B12|CNC|COB)$/

/** An organic element and a letter for the atom's place, mostly a Greek one: CB, HG11, 1HA, OXT, OW. */
export const LETTERED_NAME = /^\d?(?:[CHNOS][ABGDEZHNPTWX]|HO|P[ABG]|[chnos][abgdezhnptwx]|ho|p[abg])/

const firstLetterOf = (name: string) => /[a-z]/i.exec(name)?.[0].toUpperCase() ?? name

/** The two-letter symbol that a name begins with, if any. OG, SG and NH are never the elements of those symbols. */
const symbolIn = (name: string) =>
  /^(?!OG|SG|NH)[a-z]{2}/i.test(name) && findElement(name.slice(0, 2)) ? name.slice(0, 2).toUpperCase() : undefined

const canOnlyBeName = (name: string) => LETTERED_NAME.test(name) && !symbolIn(name)

/**
 * The elements of a list of atoms with no residues, if its labels are names such as CA for an alpha carbon. Undefined
 * if they are symbols.
 */
export function elementsOfNames(labels: readonly string[]): string[] | undefined {
  const follows = (at: number, before: RegExp) => before.test(labels[at - 1] ?? '')
  const precedes = (at: number, after: RegExp) => after.test(labels[at + 1] ?? '')
  const goesOnAsChain = (at: number) => precedes(at, /^(C|CB|\d?HA\d?)$/i)
  const isBackbone = (label: string, at: number) => /^(CA|ca)$/.test(label) && follows(at, /^N$/i) && goesOnAsChain(at)
  const names = [...new Set(labels)].filter(canOnlyBeName)
  const isProtein = labels.some(isBackbone) || names.some((name) => /^\d?[CHNOS][ABGDEZ]/i.test(name))
  if (!isProtein && names.length === 0) return undefined
  return labels.map((label, at) => {
    const name = label.toUpperCase()
    if (CHARMM_IONS.has(name)) return CHARMM_IONS.get(name)!
    if (canOnlyBeName(label)) return firstLetterOf(name)
    if (!isProtein || !LETTERED_NAME.test(label) || NEVER_ORGANIC.test(name)) return label
    // Ions stand apart from the chain, and haem's nitrogen is among its ring.
    const isIon =
      /[+-]$/.test(name) ||
      (name === 'CA' && !follows(at, /^N$/i) && !goesOnAsChain(at)) ||
      (name === 'NA' && !precedes(at, /^(NB|C1A)$/i))
    return isIon ? label : firstLetterOf(name)
  })
}

/** An atom of a PDB file. Its name is as in the file, in four columns. */
export interface NamedAtom {
  readonly name: string
  readonly residue: string
}

/**
 * Makes a function that tells the element of any of `atoms` from its name. By the format, a name begins with its
 * element, right-aligned in two columns: " CA " is a carbon, and "CA  " is calcium. Many programs do not keep to that.
 */
export function elementGuesser(atoms: readonly NamedAtom[]): (atom: NamedAtom) => { element: string; isSure: boolean } {
  const residuesWith = (holds: (name: string) => boolean) =>
    new Set(atoms.filter(({ name }) => holds(name.trim().toUpperCase())).map(({ residue }) => residue))
  const withNitrogen = residuesWith((name) => name === 'N')
  const withAlpha = residuesWith((name) => name === 'CA')
  const withLetters = residuesWith(canOnlyBeName)
  const isLeftAligned = atoms.some(({ name }) => /^[a-z].. $/i.test(name) && !symbolIn(name))

  return ({ name: columns, residue }) => {
    const name = columns.trim().toUpperCase()
    const [letter, symbol] = [firstLetterOf(name), symbolIn(name)]
    // An ion is a residue of its own. W is more often a bead of water than tungsten.
    const ion = CHARMM_IONS.get(name) ?? /^[A-Z]{1,2}(?=\d?[+-]\d?$|$)/.exec(name)?.[0] ?? ''
    const residueStem = residue.replace(/[\d+-]+$/, '')
    const isIon = [name, ion, 'ION'].includes(residueStem) || CHARMM_IONS.get(residue)?.toUpperCase() === name
    if (isIon && findElement(ion)) return { element: ion, isSure: ion !== 'W' }
    if (!symbol) return { element: letter, isSure: ORGANIC.test(letter) || /^[FI]\d*$/.test(name) }

    const isPeptide = AMINO_ACID.test(residue) || (withNitrogen.has(residue) && withAlpha.has(residue))
    const fillsSymbolColumns = columns[0] !== ' ' && name.length < 4
    if (!ORGANIC.test(name) || NEVER_ORGANIC.test(symbol) || (name === 'CO' && COBALAMIN.test(residue))) {
      return { element: symbol, isSure: fillsSymbolColumns && !/^[A-Z]{3}/.test(name) }
    }
    if (isPeptide) return { element: letter, isSure: LETTERED_NAME.test(name) }
    if (/^ ?[A-Z][a-z](?![a-z])/.test(columns)) return { element: symbol, isSure: true }
    if (!fillsSymbolColumns) return { element: letter, isSure: true }
    if (!isLeftAligned) return { element: symbol, isSure: true }
    return { element: withLetters.has(residue) ? letter : symbol, isSure: false }
  }
}
