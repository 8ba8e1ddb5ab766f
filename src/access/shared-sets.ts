import { CommonTableExpressionNameNode, CommonTableExpressionNode, type Expression, sql, type WithNode } from "kysely";

/**
 * Sets of ids that many rules test against, named once at the head of a query. Written out in each rule, they take
 * longer to plan than most queries take to run, and PostgreSQL overrates them so far that it reads every document
 * rather than look up a few.
 */
export class SharedSets {
  readonly #definitions: CommonTableExpressionNode[] = [];

  /** The query selects one column, and may use the sets that were defined before it. */
  define<Id>(name: string, query: Expression<Record<string, Id>>): Expression<Id> {
    const definition = CommonTableExpressionNode.create(
      CommonTableExpressionNameNode.create(name, ["id"]),
      query.toOperationNode(),
    );
    this.#definitions.push(CommonTableExpressionNode.cloneWith(definition, { materialized: true }));
    return sql`(select id from ${sql.id(name)})`;
  }

  toWithNode(): WithNode {
    return { kind: "WithNode", expressions: this.#definitions };
  }
}
