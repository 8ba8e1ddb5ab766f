import type { ColumnDefinitionBuilder } from "kysely";

type Column = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const required: Column = (column) => column.notNull();

export const primaryKey: Column = (column) => column.notNull().primaryKey();

export function belongsTo(target: string): Column {
  return (column) => column.notNull().references(target);
}

/** The row goes when its target does. */
export function partOf(target: string): Column {
  return (column) => column.notNull().references(target).onDelete("cascade");
}
