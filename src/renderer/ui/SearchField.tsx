import { Search } from 'lucide-react'

interface SearchFieldProps {
  label: string
  value: string
  onChange: (value: string) => void
  /** Enter or the down arrow asks for the results. */
  onLeave: () => void
}

export const SearchField = ({ label, value, onChange, onLeave }: SearchFieldProps) => (
  <label className="field">
    <Search />
    <input
      role="searchbox"
      aria-label={label}
      placeholder="Search"
      spellCheck={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (event.key === 'Escape') onChange('')
        if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
        event.preventDefault()
        onLeave()
      }}
    />
  </label>
)
