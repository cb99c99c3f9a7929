// The browser drops the focus when its control is removed, hidden or disabled. Here it moves to the nearest one instead.
import { useEffect } from 'react';

const CONTROLS = 'button, input, select, textarea, summary, a[href], [tabindex="0"]';

/** Where the focus rests when no control has it. */
const NO_CONTROL = 'body, .dialog, .popover';

/** An element's place in the page, which outlasts it: its position in each ancestor, from the innermost. */
export interface Whereabouts {
  element: HTMLElement;
  trail: { parent: HTMLElement; position: number }[];
}

export function whereaboutsOf(element: HTMLElement): Whereabouts {
  const trail: Whereabouts['trail'] = [];
  for (let child = element; child.parentElement && child.parentElement !== document.body; child = child.parentElement)
    trail.push({ parent: child.parentElement, position: [...child.parentElement.children].indexOf(child) });
  return { element, trail };
}

export function isUsable(element: Element): boolean {
  return element.checkVisibility() && !element.matches(':disabled');
}

function controlsIn(parts: Element[]): HTMLElement[] {
  return parts
    .flatMap((part) => [part, ...part.querySelectorAll(CONTROLS)])
    .filter((one): one is HTMLElement => one.matches(CONTROLS) && !one.matches('[tabindex="-1"]') && isUsable(one));
}

/** The element itself while it can take the focus, or else the control after its place, or else the one before. */
export function nearestControl({ element, trail }: Whereabouts): HTMLElement | undefined {
  if (isUsable(element)) return element;
  for (const { parent, position } of trail.filter(({ parent }) => parent.isConnected)) {
    // A new screen is entered at its start.
    if (parent.localName === 'main') return parent;
    const children = [...parent.children];
    const control = controlsIn(children.slice(position))[0] ?? controlsIn(children.slice(0, position)).at(-1);
    if (control) return control;
  }
}

/** Only after a key, since a control that gains the focus shows its tip, which is in the way of the mouse. */
export function useKeptFocus(): void {
  useEffect(() => {
    let last: Whereabouts | undefined;
    let byKeyboard = false;
    const recover = (): void => {
      if (!last || !byKeyboard || isUsable(last.element)) return;
      if (document.activeElement === last.element || document.activeElement?.matches(NO_CONTROL))
        nearestControl(last)?.focus({ preventScroll: true });
    };
    // An element that is removed or hidden shrinks to nothing.
    const shrinking = new ResizeObserver(recover);
    const disabling = new MutationObserver(recover);
    const forget = (): void => {
      shrinking.disconnect();
      disabling.disconnect();
    };
    const follow = ({ target }: FocusEvent): void => {
      if (!(target instanceof HTMLElement) || target.matches(NO_CONTROL)) return;
      forget();
      last = whereaboutsOf(target);
      shrinking.observe(target);
      disabling.observe(target, { attributeFilter: ['disabled'] });
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    listening.signal.addEventListener('abort', forget);
    window.addEventListener('focusin', follow, options);
    for (const type of ['keydown', 'pointerdown'])
      window.addEventListener(type, () => (byKeyboard = type === 'keydown'), options);
    return () => listening.abort();
  }, []);
}
