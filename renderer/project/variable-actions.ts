// Adding and renaming variables.
import { VARIABLE_NAME } from '../../core/project/variables.ts';
import { askText } from '../ui/index.ts';
import { currentProject, editProject } from './store.ts';

function checkName(name: string, current?: string): string | undefined {
  if (!VARIABLE_NAME.test(name) || name === '__proto__') return 'Use letters, digits and _, and start with a letter.';
  const taken = name !== current && Object.hasOwn(currentProject().variables ?? {}, name);
  return taken ? `There is already a variable named ${name}.` : undefined;
}

/** Asks for a name, and gives it. */
export async function addVariable(value = ''): Promise<string | undefined> {
  const name = await askText({ title: 'New variable', label: 'Name', action: 'Add', check: checkName });
  if (name) editProject((draft) => (draft.variables = { ...draft.variables, [name]: value }));
  return name;
}

/** Rewrites every text under `node`, in place. Pasted cells are data, where `@Name;` means nothing. */
function rewriteTexts(node: object, rewrite: (text: string) => string): void {
  for (const [key, value] of Object.entries(node)) {
    if (typeof value === 'string' && key !== 'pasted') Reflect.set(node, key, rewrite(value));
    else if (typeof value === 'object' && value !== null) rewriteTexts(value, rewrite);
  }
}

/** Renames it wherever it is used, too. */
export async function renameVariable(name: string): Promise<void> {
  const next = await askText({
    title: 'Rename variable',
    label: 'Name',
    value: name,
    action: 'Rename',
    check: (text) => checkName(text, name),
  });
  if (!next) return;
  editProject((draft) => {
    rewriteTexts(draft, (text) => text.replaceAll(`@${name};`, `@${next};`));
    draft.variables = Object.fromEntries(
      Object.entries(draft.variables ?? {}).map(([key, value]) => [key === name ? next : key, value]),
    );
  });
}
