// Facts about Hudi's code that cannot be read from its jars. The YAML files in `catalog/code/` hold them.
import { lazy, readData } from "../../core/data.js";

/** What Hudi is doing when a frame is on the stack. */
export interface HudiActivity {
  /** A regular expression for `Class.method`, without the package. */
  code: string;
  /** The activity, worded to follow "while". */
  doing: string;
  /**
   * The operation, worded to follow "during". It is set for whole operations, inside which the smaller activities run.
   */
  during?: string;
  /** The setting that chooses the feature or turns it on. */
  setting?: string;
  /**
   * What the user gives up by turning `setting` off. It is set only where that changes no row, and so is a safe
   * workaround.
   */
  without?: string;
}

export interface KnownWarning {
  /** The start of its message. */
  starts: string;
  harmless: boolean;
  means: string;
  /** When a harmless warning does matter, worded to follow "unless". */
  unless?: string;
  do?: string;
  /** The settings that go with `do`. */
  set?: Record<string, string>;
}

export interface CodeKnowledge {
  activities: HudiActivity[];
  warnings: KnownWarning[];
  /**
   * The starts of the messages of those exceptions whose real cause is an error logged earlier. They come from the code
   * index.
   */
  afterLoggedErrors: string[];
  /** By package, the jar that holds it. */
  packages: Record<string, string>;
}

export const codeKnowledge = lazy(() => readData<CodeKnowledge>("code-knowledge"));
