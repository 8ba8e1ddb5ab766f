const GRAMMARS = {
  typescript: "ts mts cts",
  tsx: "tsx",
  javascript: "js mjs cjs jsx",
  python: "py pyi",
  go: "go",
  java: "java",
  rust: "rs",
  ruby: "rb rake",
  php: "php",
  "c-sharp": "cs",
  cpp: "c h cc cpp cxx hh hpp",
  bash: "sh bash",
};

const WITHOUT_GRAMMAR = `kt kts scala swift m mm dart lua pl pm r jl ex exs erl hs ml clj groovy gradle zig nim vb fs sql
  graphql gql proto thrift prisma tf hcl nix css scss less vue svelte astro zsh fish ps1 bat cmd toml ini cfg conf
  properties xml cmake mk dockerfile tex`;

/** The tree-sitter grammar of each extension, or null for code that is read in windows of lines. */
export const CODE_EXTENSIONS: ReadonlyMap<string, string | null> = new Map([
  ...Object.entries(GRAMMARS).flatMap(([grammar, list]) => list.split(" ").map((ending) => [ending, grammar] as const)),
  ...WITHOUT_GRAMMAR.split(/\s+/).map((ending) => [ending, null] as const),
]);

export const CODE_NAME =
  /^(?:(?:gnu)?makefile|dockerfile|containerfile|jenkinsfile|justfile|procfile|gemfile|rakefile|go\.mod)$/;
