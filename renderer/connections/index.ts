// What other screens may load of this folder on demand.

export { editConnection } from './connection-dialog.tsx';
export { DatabaseDatasetForm, useDialect } from './database-dataset-form.tsx';
export { askForPasswords, PasswordPrompt } from './password-prompt.tsx';
