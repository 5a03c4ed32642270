import { ImageDown, Trash2 } from 'lucide-react'
import { memo, useEffect, useRef, type KeyboardEvent, type WheelEvent } from 'react'
import type { GalleryEntry } from '../../core/gallery-entry'
import { IconButton } from '../ui'
import { deletePicture, describeEntry, exportPicture, imageUrl, useGallery, viewPicture } from './gallery-state'
import { PictureViewer } from './PictureViewer'
import './gallery.css'

export function Gallery() {
  const { entries, viewed } = useGallery()
  const strip = useRef<HTMLUListElement>(null)
  const newest = entries.at(0)
  useEffect(() => {
    if (newest) strip.current?.scrollTo({ left: 0 })
  }, [newest])

  return (
    <section className="gallery" role="region" aria-label="Gallery">
      <h2>
        Gallery <span className="muted">{entries.length || ''}</span>
      </h2>
      {entries.length === 0 ? (
        <p className="gallery-empty muted">Press Render, and the finished picture is kept here.</p>
      ) : (
        <ul ref={strip} onWheel={scrollSideways}>
          {entries.map((entry) => (
            <Card key={entry.id} entry={entry} />
          ))}
        </ul>
      )}
      {viewed && <PictureViewer entry={viewed} />}
    </section>
  )
}

/** Most mice have no sideways wheel. */
const scrollSideways = (event: WheelEvent) => event.currentTarget.scrollBy({ left: event.deltaY })

const Card = memo(function Card({ entry }: { entry: GalleryEntry }) {
  const deleteOnKey = (event: KeyboardEvent) => {
    if (event.key !== 'Delete' && event.key !== 'Backspace') return
    // Otherwise the key would delete the selected spheres.
    event.preventDefault()
    void deletePicture(entry)
  }
  return (
    <li
      className="gallery-card"
      style={{ aspectRatio: Math.min(3, Math.max(0.75, entry.width / entry.height)) }}
      onKeyDown={deleteOnKey}
    >
      <button type="button" title={`${entry.name}\n${describeEntry(entry)}`} onClick={() => viewPicture(entry)}>
        <img src={imageUrl(entry, 'thumbnail.png')} alt={entry.name} loading="lazy" draggable={false} />
      </button>
      <div className="gallery-card-actions">
        <IconButton icon={ImageDown} label="Export PNG" onClick={() => void exportPicture(entry)} />
        <IconButton icon={Trash2} label="Delete picture" onClick={() => void deletePicture(entry)} />
      </div>
    </li>
  )
})
