import '@fontsource-variable/inter'
import './theme.css'
import { createRoot } from 'react-dom/client'
import { registerEditingActions } from './actions/editing'
import { connectKeyboard } from './actions/keyboard'
import { App } from './App'

registerEditingActions()
connectKeyboard()
createRoot(document.getElementById('root')!).render(<App />)
