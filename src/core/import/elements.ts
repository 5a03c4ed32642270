export interface Element {
  readonly name: string
  /** The van der Waals radius, in ångströms. */
  readonly radius: number
  readonly hex: string
}

// In order of atomic number, with the values that the Atomic Simulation Environment tabulates. Radii are from Bondi
// (1964) and Mantina et al. (2009), else from Alvarez (2013), else 2. Colours are Jmol's, which end at meitnerium.
const TABLE = `
H Hydrogen 1.2 ffffff, He Helium 1.4 d9ffff, Li Lithium 1.82 cc80ff, Be Beryllium 1.53 c2ff00,
B Boron 1.92 ffb5b5, C Carbon 1.7 909090, N Nitrogen 1.55 3050f8, O Oxygen 1.52 ff0d0d,
F Fluorine 1.47 90e050, Ne Neon 1.54 b3e3f5, Na Sodium 2.27 ab5cf2, Mg Magnesium 1.73 8aff00,
Al Aluminium 1.84 bfa6a6, Si Silicon 2.1 f0c8a0, P Phosphorus 1.8 ff8000, S Sulfur 1.8 ffff30,
Cl Chlorine 1.75 1ff01f, Ar Argon 1.88 80d1e3, K Potassium 2.75 8f40d4, Ca Calcium 2.31 3dff00,
Sc Scandium 2.58 e6e6e6, Ti Titanium 2.46 bfc2c7, V Vanadium 2.42 a6a6ab, Cr Chromium 2.45 8a99c7,
Mn Manganese 2.45 9c7ac7, Fe Iron 2.44 e06633, Co Cobalt 2.4 f090a0, Ni Nickel 1.63 50d050,
Cu Copper 1.4 c88033, Zn Zinc 1.39 7d80b0, Ga Gallium 1.87 c28f8f, Ge Germanium 2.11 668f8f,
As Arsenic 1.85 bd80e3, Se Selenium 1.9 ffa100, Br Bromine 1.85 a62929, Kr Krypton 2.02 5cb8d1,
Rb Rubidium 3.03 702eb0, Sr Strontium 2.49 00ff00, Y Yttrium 2.75 94ffff, Zr Zirconium 2.52 94e0e0,
Nb Niobium 2.56 73c2c9, Mo Molybdenum 2.45 54b5b5, Tc Technetium 2.44 3b9e9e, Ru Ruthenium 2.46 248f8f,
Rh Rhodium 2.44 0a7d8c, Pd Palladium 1.63 006985, Ag Silver 1.72 c0c0c0, Cd Cadmium 1.58 ffd98f,
In Indium 1.93 a67573, Sn Tin 2.17 668080, Sb Antimony 2.06 9e63b5, Te Tellurium 2.06 d47a00,
I Iodine 1.98 940094, Xe Xenon 2.16 429eb0, Cs Caesium 3.43 57178f, Ba Barium 2.49 00c900,
La Lanthanum 2.98 70d4ff, Ce Cerium 2.88 ffffc7, Pr Praseodymium 2.92 d9ffc7, Nd Neodymium 2.95 c7ffc7,
Pm Promethium 2 a3ffc7, Sm Samarium 2.9 8fffc7, Eu Europium 2.87 61ffc7, Gd Gadolinium 2.83 45ffc7,
Tb Terbium 2.79 30ffc7, Dy Dysprosium 2.87 1fffc7, Ho Holmium 2.81 00ff9c, Er Erbium 2.83 00e675,
Tm Thulium 2.79 00d452, Yb Ytterbium 2.8 00bf38, Lu Lutetium 2.74 00ab24, Hf Hafnium 2.63 4dc2ff,
Ta Tantalum 2.53 4da6ff, W Tungsten 2.57 2194d6, Re Rhenium 2.49 267dab, Os Osmium 2.48 266696,
Ir Iridium 2.41 175487, Pt Platinum 1.75 d0d0e0, Au Gold 1.66 ffd123, Hg Mercury 1.55 b8b8d0,
Tl Thallium 1.96 a6544d, Pb Lead 2.02 575961, Bi Bismuth 2.07 9e4fb5, Po Polonium 1.97 ab5c00,
At Astatine 2.02 754f45, Rn Radon 2.2 428296, Fr Francium 3.48 420066, Ra Radium 2.83 007d00,
Ac Actinium 2.8 70abfa, Th Thorium 2.93 00baff, Pa Protactinium 2.88 00a1ff, U Uranium 1.86 008fff,
Np Neptunium 2.82 0080ff, Pu Plutonium 2.81 006bff, Am Americium 2.83 545cf2, Cm Curium 3.05 785ce3,
Bk Berkelium 3.4 8a4fe3, Cf Californium 3.05 a136d4, Es Einsteinium 2.7 b31fd4, Fm Fermium 2 b31fba,
Md Mendelevium 2 b30da6, No Nobelium 2 bd0d87, Lr Lawrencium 2 c70066, Rf Rutherfordium 2 cc0059,
Db Dubnium 2 d1004f, Sg Seaborgium 2 d90045, Bh Bohrium 2 e00038, Hs Hassium 2 e6002e,
Mt Meitnerium 2 eb0026, Ds Darmstadtium 2 eb0026, Rg Roentgenium 2 eb0026, Cn Copernicium 2 eb0026,
Nh Nihonium 2 eb0026, Fl Flerovium 2 eb0026, Mc Moscovium 2 eb0026, Lv Livermorium 2 eb0026,
Ts Tennessine 2 eb0026, Og Oganesson 2 eb0026`

const ELEMENTS = new Map<string, Element>()
TABLE.split(',').forEach((entry, index) => {
  const [symbol, name, radius, hex] = entry.trim().split(' ')
  const element = { name, radius: Number(radius), hex: `#${hex}` }
  for (const key of [symbol, name, String(index + 1)]) ELEMENTS.set(key.toLowerCase(), element)
})
for (const isotope of ['d', 't']) ELEMENTS.set(isotope, ELEMENTS.get('h')!)

/** Takes a symbol, a name or an atomic number. A symbol may carry a label or a charge, as in `C12` and `Fe3+`. */
export function findElement(label: string): Element | undefined {
  const key = label.toLowerCase()
  return ELEMENTS.get(key) ?? ELEMENTS.get(/^[a-z]{1,2}(?=[\d_+-])|^\d+(?=\.0*$)/.exec(key)?.[0] ?? '')
}
