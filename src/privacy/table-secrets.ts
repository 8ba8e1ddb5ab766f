import { lineEnd } from "./scan.ts";
import type { Secret } from "./secret.ts";
import { classifyName, type SecretName } from "./secret-names.ts";
import {
  isExpression,
  isOrdinaryWord,
  isPlaceholder,
  isPointer,
  looksGenerated,
  looksRandom,
} from "./secret-values.ts";

interface Cell {
  start: number;
  text: string;
}

const CELL_BORDER = /(?<!\\)\|/;
const DIVIDER_ROW = /^[\s|:-]*$/;
const REMARK = / ?\([^()]{0,40}\)$|:$/;

/** Finds secrets in Markdown tables: under a heading such as Password, or beside such a label. */
export function findTableSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  let columns: (SecretName | undefined)[] = [];
  let rowAbove: Cell[] = [];
  let end = -1;
  for (let bar = text.indexOf("|"); bar !== -1; bar = text.indexOf("|", end)) {
    let start = bar;
    while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
    if (!/^(?:\r?\n|\r)$/.test(text.slice(end, start))) [columns, rowAbove] = [[], []];
    end = lineEnd(text, bar);

    const line = text.slice(start, end);
    if (DIVIDER_ROW.test(line)) {
      columns = rowAbove.map(nameIn);
      rowAbove = [];
      continue;
    }
    const cells = cellsOf(line, start);
    const isHeading = /^\r?\n[ \t|:]{0,20}-[ \t:-]*(?:\||$)/.test(text.slice(end, end + 60));
    const hasLabels = !isHeading && (columns.length > 0 || line.trimStart().startsWith("|"));
    cells.forEach((cell, column) => {
      const heading = columns[column];
      const name = heading ?? (hasLabels ? nameIn(cells[column - 1]) : undefined);
      if (name && isSecretCell(cell.text, name, heading !== undefined || cells.length === 2)) {
        secrets.push({ start: cell.start, end: cell.start + cell.text.length, kind: name.kind });
      }
    });
    rowAbove = cells;
  }
  return secrets;
}

function cellsOf(line: string, lineStart: number): Cell[] {
  let position = lineStart;
  const cells = line.split(CELL_BORDER).map((raw) => {
    const trimmed = raw.trim();
    const wrapper = /^(?:\*\*|`)/.exec(trimmed)?.[0] ?? "";
    const text = wrapper && trimmed.endsWith(wrapper) ? trimmed.slice(wrapper.length, -wrapper.length) : trimmed;
    const start = position + raw.length - raw.trimStart().length + (text === trimmed ? 0 : wrapper.length);
    position += raw.length + 1;
    return { start, text };
  });
  return cells.slice(cells[0]?.text ? 0 : 1, cells.at(-1)?.text ? undefined : -1);
}

function nameIn(cell: Cell | undefined): SecretName | undefined {
  return cell && cell.text.length <= 60 ? classifyName(cell.text.replace(REMARK, "")) : undefined;
}

function isSecretCell(value: string, name: SecretName, holdsValues: boolean): boolean {
  if (/\s/.test(value) || isPlaceholder(value) || isOrdinaryWord(value) || isPointer(value) || isExpression(value)) {
    return false;
  }
  if (!name.certain) return looksRandom(value);
  return looksGenerated(value) || (holdsValues && name.kind === "password" && value.length >= 4);
}
