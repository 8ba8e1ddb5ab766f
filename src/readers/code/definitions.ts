import { createRequire } from "node:module";
import { Language, type Node, Parser } from "web-tree-sitter";

/** Rows count from 0, and `last` is inclusive. */
export interface Definition {
  name: string;
  /** With the comments and decorators above it. */
  first: number;
  last: number;
  /** A constant or an alias, which needs no passage of its own. */
  isValue: boolean;
  members: Definition[];
}

const PARSE_MS = 10_000;
const DEEPEST = 40;
const CONTAINER =
  /^(?:(?:abstract_)?class|interface|enum|record|struct|union|trait|impl|mod|module|internal_module|namespace|annotation_type)(?:_(?:declaration|definition|item|specifier))?$/;
const CALLABLE =
  /^(?:(?:generator_)?function|method|constructor|macro)_(?:declaration|definition|item)$|^(?:singleton_)?method$|^type_spec$/;
const VALUE =
  /^(?:variable_declarator|type_alias_declaration|type_alias|(?:const|static|type)_item|(?:const|var)_spec|assignment(?:_expression)?|(?:public_)?field_definition|(?:abstract_)?method_signature|function_signature_item|method_elem|type_definition|preproc_(?:function_)?def|(?:property|delegate)_declaration)$/;
const FUNCTION_VALUE = /^(?:arrow_function|function_expression|generator_function|class|lambda)$/;
/** Nodes that only hold or wrap declarations. */
const WRAPPER =
  /^(?:export_statement|decorated_definition|expression_statement|ambient_declaration|template_declaration|linkage_specification|declaration_list|enum_body_declarations|var_spec_list|preproc_if(?:def)?|(?:lexical|variable|type|const|var|field)_declaration)$/;
const PREAMBLE = /comment$|^decorator$|^attribute_item$/;

let ready: Promise<void> | undefined;
const languages = new Map<string, Promise<Language>>();

/** A file's functions, classes and constants. None, if the parser runs out of time. */
export async function findDefinitions(text: string, grammar: string): Promise<Definition[]> {
  const language = await load(grammar);
  const parser = new Parser().setLanguage(language);
  const deadline = performance.now() + PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  try {
    return tree ? definitionsIn(tree.rootNode, 0) : [];
  } finally {
    tree?.delete();
    parser.delete();
  }
}

async function load(grammar: string): Promise<Language> {
  ready ??= Parser.init();
  await ready;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  const language = languages.get(grammar) ?? Language.load(file);
  languages.set(grammar, language);
  return language;
}

function definitionsIn(parent: Node, depth: number): Definition[] {
  if (depth > DEEPEST) return [];
  const found: Definition[] = [];
  let preamble: { first: number; last: number } | undefined;
  let previousEnd = -1;
  for (const node of parent.namedChildren) {
    const { row } = node.startPosition;
    const first = preamble && preamble.last >= row - 1 ? preamble.first : row;
    if (PREAMBLE.test(node.type)) {
      // A comment at the end of a line belongs to that line.
      preamble = row > previousEnd ? { first, last: lastRowOf(node) } : undefined;
      continue;
    }
    const own = WRAPPER.test(node.type) ? definitionsIn(node, depth + 1) : definitionOf(node, depth);
    if (own[0]) own[0].first = first;
    for (const definition of own) found.push(definition);
    preamble = undefined;
    previousEnd = lastRowOf(node);
  }
  return found;
}

function definitionOf(node: Node, depth: number): Definition[] {
  const isContainer = CONTAINER.test(node.type);
  const mayBeValue = VALUE.test(node.type);
  const name = isContainer || mayBeValue || CALLABLE.test(node.type) ? nameOf(node) : undefined;
  if (!name) return [];
  const value = node.childForFieldName("value") ?? node.childForFieldName("right");
  const body = isContainer ? node.childForFieldName("body") : null;
  return [
    {
      name,
      first: node.startPosition.row,
      last: lastRowOf(node),
      isValue: mayBeValue && !FUNCTION_VALUE.test(value?.type ?? ""),
      members: body ? definitionsIn(body, depth + 1) : [],
    },
  ];
}

function nameOf(node: Node): string | undefined {
  // A Rust `impl` adds to a type that is defined elsewhere.
  if (node.type === "impl_item") return `impl ${node.childForFieldName("type")?.text.split("<")[0]}`;
  let named = node.childForFieldName("name") ?? node.childForFieldName("property") ?? node.childForFieldName("left");
  for (
    let inner = named ? null : node.childForFieldName("declarator");
    inner;
    inner = inner.type === "reference_declarator" ? inner.firstNamedChild : inner.childForFieldName("declarator")
  ) {
    named = inner;
  }
  const isImport = /^(?:await )?(?:require|import)\(/.test(node.childForFieldName("value")?.text.slice(0, 20) ?? "");
  const written = named?.text.replace(/<[^<>]{0,100}>(?=::)/g, "") ?? "";
  return isImport || !/^[\p{L}\p{N}_$#.:~?!-]{1,200}$/u.test(written) ? undefined : written.split(/\.|::/).at(-1);
}

function lastRowOf({ startPosition, endPosition }: Node): number {
  return endPosition.column === 0 ? Math.max(startPosition.row, endPosition.row - 1) : endPosition.row;
}
