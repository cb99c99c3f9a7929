// The page's entry point.
import './ui/styles/styles.css';
import { createRoot } from 'react-dom/client';
import { must } from '../core/base/errors.ts';
import { App } from './app/app.tsx';

createRoot(must(document.getElementById('root'))).render(<App />);
