// Makes the page's elements without React, for the grid's cells, which are drawn by the hundred and never updated.
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { must } from '../../core/base/errors.ts';

type Attributes = Record<string, string | boolean | undefined>;

/** A string is always text. */
export type Content<Made> = Made | string | false | null | undefined;

/** React's `createElement` or {@link element}. What is drawn both in the grid and outside it takes either. */
export type Make<Made> = (tag: string, attributes: Attributes, ...children: Content<Made>[]) => Made;

export function element(tag: string, attributes: Attributes, ...children: Content<Node>[]): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name === 'className' ? 'class' : name, String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/** Has React draw a fixed element, such as an icon, to be copied. React refuses while it renders, so call this as a module loads. */
export function copiesOf(original: ReactNode): () => Node {
  const holder = document.createElement('div');
  flushSync(() => createRoot(holder).render(original));
  const drawn = must(holder.firstChild);
  return () => drawn.cloneNode(true);
}
