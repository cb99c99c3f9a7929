// HTML as a type, so that users' text in the report stays text.

/** Markup. Only {@link html} makes it, so a plain string is always shown as text. */
class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type { Html };

/** False, null and undefined show as nothing. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(markup: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(
    contents.reduce<string>((text, content, i) => text + render(content) + markup[i + 1], markup[0] ?? ''),
  );
}

/** A table without its empty columns, or nothing if it has no rows. A heading that starts with `#` is of numbers. */
export function table(headings: string[], rows: Content[][]): Content {
  const columns = headings
    .map((heading, i) => ({ i, title: heading.replace(/^#/, ''), kind: heading.startsWith('#') ? 'num' : 'text' }))
    .filter(({ i }) => rows.some((cells) => render(cells[i]) !== ''));
  const head = columns.map(({ title, kind }) => html`<th class="${kind}">${title}</th>`);
  const body = rows.map(
    (cells) => html`<tr>${columns.map(({ i, kind }) => html`<td class="${kind}">${cells[i]}</td>`)}</tr>\n`,
  );
  return rows.length > 0 && html`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

/** A heading and its content, or nothing if there is no content. */
export function section(title: string, ...contents: Content[]): Content {
  return render(contents) !== '' && html`<h4>${title}</h4>${contents}`;
}

export function bullets(items: Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}
