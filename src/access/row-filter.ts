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
  type WithNode,
} from "kysely";

type Rules = Readonly<Record<string, () => OperationNodeSource>>;

/**
 * Row-level security for both databases: wherever a query names a table, in a FROM or a JOIN at any depth, the
 * table's rule stands in for it. A table without a rule, or a statement that is not a SELECT, is refused.
 * `head` defines what the rules share.
 */
export function rowFilter(rules: Rules, head: WithNode | undefined): KyselyPlugin {
  const transformer = new RuleSubstitution(rules, head);
  return {
    transformQuery({ node }) {
      if (!SelectQueryNode.is(node)) throw new Error("A view only reads.");
      return { ...transformer.transformNode(node), with: head };
    },
    transformResult: async ({ result }) => result,
  };
}

class RuleSubstitution extends OperationNodeTransformer {
  readonly #rules: Rules;
  readonly #head: WithNode | undefined;
  readonly #built = new Map<string, OperationNode>();
  readonly #ruleNodes = new WeakSet<OperationNode>();

  constructor(rules: Rules, head: WithNode | undefined) {
    super();
    this.#rules = rules;
    this.#head = head;
  }

  /** A query nested in another passes through twice; its rules must not be filtered again, nor its head repeated. */
  protected override transformSelectQuery(node: SelectQueryNode): SelectQueryNode {
    if (this.#ruleNodes.has(node)) return node;
    if (node.with && node.with !== this.#head) throw new Error("A query through a view cannot have a WITH.");
    return super.transformSelectQuery({ ...node, with: undefined });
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
