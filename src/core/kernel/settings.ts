/** What holds for a whole render. */
export class Settings {
  static seed: u32 = 0
  static maxDepth: i32 = 0
  static transparent: bool = false
  static lightSampling: bool = true
}

export function setSettings(seed: u32, maxDepth: i32, transparent: bool, lightSampling: bool): void {
  Settings.seed = seed
  Settings.maxDepth = maxDepth
  Settings.transparent = transparent
  Settings.lightSampling = lightSampling
}
