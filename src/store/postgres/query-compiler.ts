import {
  type BinaryOperationNode,
  type ColumnDefinitionNode,
  DataTypeNode,
  OperatorNode,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
  RawNode,
  ValueListNode,
} from "kysely";

/** SQLite compares text by its bytes, whatever the language, and its integers have 64 bits. */
const COLUMN_TYPES: Readonly<Record<string, string>> = { text: 'text collate "C"', integer: "bigint", blob: "bytea" };

const AGAINST_NOTHING: Readonly<Record<string, string>> = { in: "false", "not in": "true" };

/**
 * Makes shared queries and migrations mean what they mean on SQLite. This is no plugin because a plugin copies the
 * query's nodes, and a view recognises its own rules by identity.
 */
export class PortableQueryCompiler extends PostgresQueryCompiler {
  protected override visitColumnDefinition(node: ColumnDefinitionNode): void {
    const type = DataTypeNode.is(node.dataType) ? COLUMN_TYPES[node.dataType.dataType] : undefined;
    super.visitColumnDefinition(type ? { ...node, dataType: RawNode.createWithSql(type) } : node);
  }

  /** `in ()` is a syntax error here. */
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { operator, rightOperand: list } = node;
    const isEmpty = (ValueListNode.is(list) || PrimitiveValueListNode.is(list)) && list.values.length === 0;
    const constant = isEmpty && OperatorNode.is(operator) ? AGAINST_NOTHING[operator.operator] : undefined;
    if (constant) this.append(constant);
    else super.visitBinaryOperation(node);
  }

  /** Text cannot hold NUL here, and one such character must not fail a whole import or a batch of audit entries. */
  protected override addParameter(parameter: unknown): void {
    super.addParameter(typeof parameter === "string" ? parameter.replaceAll("\0", "\ufffd") : parameter);
  }
}
