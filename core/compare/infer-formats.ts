export { askToChoose, inferFormats } from '../table/infer-formats.ts';
