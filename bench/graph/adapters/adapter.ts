/** All that a system under test is given: a Markdown page and where it stands. */
export interface RawPage {
  slug: string;
  markdown: string;
}

export interface FoundLink {
  subject: string;
  type: string;
  object: string;
}

/** A system that has read a world. */
export interface Index {
  /** Slugs, best first. A system that knows the very answers returns those alone. */
  search(question: string): Promise<string[]>;
  /** The typed links that it holds between pages, if it has any. */
  links?(): Promise<FoundLink[]>;
  close?(): Promise<void>;
}

export interface Adapter {
  name: string;
  index(pages: readonly RawPage[]): Promise<Index>;
}
