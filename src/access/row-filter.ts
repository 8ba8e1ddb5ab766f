import {
  AliasNode,
  type FromNode,
  IdentifierNode,
  type JoinNode,
  type KyselyPlugin,
  type OperationNode,
  type OperationNodeSource,
  OperationNodeTransformer,
  SelectQueryNode,
  TableNode,
} from "kysely";

/**
 * Row-level security for both databases: wherever a query names a table, in a FROM or a JOIN at any depth, the
 * table's rule stands in for it. A table without a rule, or a statement that is not a SELECT, is refused.
 */
export function rowFilter(rules: Readonly<Record<string, () => OperationNodeSource>>): KyselyPlugin {
  const transformer = new RuleSubstitution(rules);
  return {
    transformQuery({ node }) {
      if (!SelectQueryNode.is(node)) throw new Error("A view only reads.");
      return transformer.transformNode(node);
    },
    transformResult: async ({ result }) => result,
  };
}

class RuleSubstitution extends OperationNodeTransformer {
  readonly #rules: Readonly<Record<string, () => OperationNodeSource>>;
  readonly #built = new Map<string, OperationNode>();
  readonly #ruleNodes = new WeakSet<OperationNode>();

  constructor(rules: Readonly<Record<string, () => OperationNodeSource>>) {
    super();
    this.#rules = rules;
  }

  /** A query nested in another passes through twice; its rules must not be filtered again. */
  protected override transformSelectQuery(node: SelectQueryNode): SelectQueryNode {
    return this.#ruleNodes.has(node) ? node : super.transformSelectQuery(node);
  }

  protected override transformFrom(node: FromNode): FromNode {
    return { ...node, froms: node.froms.map((from) => this.#substitute(from)) };
  }

  protected override transformJoin(node: JoinNode): JoinNode {
    return { ...node, table: this.#substitute(node.table), on: this.transformNode(node.on) };
  }

  #substitute(from: OperationNode): OperationNode {
    const table = AliasNode.is(from) ? from.node : from;
    if (!TableNode.is(table)) return this.transformNode(from);
    const { name } = table.table.identifier;
    return AliasNode.create(this.#ruleFor(name), AliasNode.is(from) ? from.alias : IdentifierNode.create(name));
  }

  #ruleFor(table: string): OperationNode {
    const node = this.#built.get(table) ?? this.#rules[table]?.().toOperationNode();
    if (!node) throw new Error(`The table ${table} has no visibility rule, so a view cannot read it.`);
    this.#built.set(table, node);
    this.#ruleNodes.add(node);
    return node;
  }
}
