// The few things about Hudi's code that its jars cannot tell. The YAML files in `catalog/code/` hold them.
import { lazy, readData } from "../../core/data.js";

/** What Hudi is doing when a frame is on the stack. */
export interface HudiActivity {
  /** A regular expression for `Class.method`, without the package. */
  code: string;
  /** Follows "while". */
  doing: string;
  /** Follows "during". Set for whole operations, which frame the finer work within them. */
  during?: string;
  /** The setting that chooses the feature or turns it on. */
  setting?: string;
  /** What is lost when `setting` is false. Set only where that changes no row, and so is a safe way round. */
  without?: string;
}

export interface KnownWarning {
  /** The start of its message. */
  starts: string;
  harmless: boolean;
  means: string;
  /** When a harmless one matters after all. Follows "unless". */
  unless?: string;
  do?: string;
}

export interface CodeKnowledge {
  activities: HudiActivity[];
  warnings: KnownWarning[];
  /** From the index: how the messages start of the exceptions whose cause was logged before them. */
  afterLoggedErrors: string[];
  /** By package, the jar that holds it. */
  packages: Record<string, string>;
}

export const codeKnowledge = lazy(() => readData<CodeKnowledge>("code-knowledge"));
