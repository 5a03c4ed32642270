import QuickLRU from 'quick-lru'
import type { EnvironmentMap } from '../../core/environment/map'
import type { Sky } from '../../core/scene/types'
import type { Assets } from '../assets'

export type DecodeImage = (location: string) => Promise<EnvironmentMap>

/** Decodes each image once, whichever copy of it is named. */
export class Images {
  /** Each takes up to 32 MB. */
  private readonly decoded = new QuickLRU<string, Promise<EnvironmentMap>>({ maxSize: 2 })

  constructor(
    private readonly assets: Assets,
    private readonly decode: DecodeImage,
  ) {}

  async read(location: string): Promise<EnvironmentMap> {
    const hash = await this.assets.hashOf(location)
    const map = this.decoded.get(hash) ?? this.decode(location)
    this.decoded.set(hash, map)
    map.catch(() => this.decoded.delete(hash))
    return map
  }

  async ofSky(sky: Sky): Promise<EnvironmentMap | undefined> {
    return sky.type === 'image' ? this.read(sky.path) : undefined
  }
}
