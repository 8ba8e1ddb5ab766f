import { type Expression, type SqlBool, sql } from "kysely";

export function lacksVector(vectorKey: Expression<string>, model: string): Expression<SqlBool> {
  return sql`not exists (select 1 from vectors where vectors.vector_key = ${vectorKey} and vectors.model = ${model})`;
}
