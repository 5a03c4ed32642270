export const App = () => <main style={{ height: '100vh' }} />
